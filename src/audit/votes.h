// What decides a task whose records disagree. Each record is a vote for its numerator.
#pragma once

#include "journal/journal.h"

typedef struct {
  uint64_t task;
  nq_u128 numerator;
  uint64_t machine;   // from nq_machine_key
  const char *folder; // NULL for a recount that this audit has just made
  uint32_t run, answers;
  bool is_recount, is_dropped;
  bool may_vouch;  // it is a recount by a machine that has a name and is not under suspicion
  bool is_trusted; // it does not lie beside the count
} nq_vote;

typedef struct {
  nq_vote *at; // from realloc
  size_t count;
} nq_votes;

// False if out of memory.
bool nq_votes_add(nq_votes *votes, nq_vote vote);

// Puts each task's votes together, in the order of the tasks.
void nq_votes_sort(nq_votes *votes);

// A hash of a machine's name, and 0 for none.
uint64_t nq_machine_key(const char *name);

typedef enum {
  NQ_MOOT,     // the task is not saved, or only dropped records disagree
  NQ_DISPUTED, // there is no total
  NQ_SETTLED   // by a third machine
} nq_standing;

typedef struct {
  uint64_t task;
  nq_standing standing;
  nq_u128 numerator;    // that stands; NQ_NO_COUNT if the task is disputed or not saved
  nq_u128 recounted;    // just now, or else by a recount that differs; NQ_NO_COUNT if by neither
  bool is_conflict;     // two counts differ
  bool recount_differs; // from a count
  bool ever_differed;   // the same, with dropped records
  const nq_vote *votes;
  size_t vote_count;
} nq_ruling;

#define NQ_FOR_EACH_VOTE(vote, ruling)                                                             \
  for (const nq_vote *vote = (ruling)->votes; (vote) < (ruling)->votes + (ruling)->vote_count;     \
       (vote)++)

// The votes are those of one task, and sorted.
nq_ruling nq_rule_on(const nq_vote *votes, size_t count);

// A numerator that the task is saved with, other than this one. NQ_NO_COUNT if there is none.
nq_u128 nq_count_other_than(const nq_ruling *ruling, nq_u128 numerator);
