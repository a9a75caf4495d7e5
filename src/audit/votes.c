#include "audit/votes.h"

#include "util/grow.h"

#include <stdlib.h>

bool nq_votes_add(nq_votes *votes, nq_vote vote) {
  nq_vote *const at = nq_with_room(votes->at, votes->count, sizeof *at);
  if (!at) return false;
  votes->at = at;
  votes->at[votes->count++] = vote;
  return true;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int in_order(const void *first, const void *second) {
  const nq_vote *a = first, *b = second;
  if (a->task != b->task) return COMPARE(a->task, b->task);
  if (a->machine != b->machine) return COMPARE(a->machine, b->machine);
  return COMPARE(a->numerator, b->numerator);
}

void nq_votes_sort(nq_votes *votes) {
  if (votes->count) qsort(votes->at, votes->count, sizeof *votes->at, in_order);
}

// FNV-1a. Two names that collided would pass for one machine, which errs on the safe side.
uint64_t nq_machine_key(const char *name) {
  uint64_t key = 0xcbf29ce484222325;
  for (const char *c = name; *c; c++) key = (key ^ (uint8_t)*c) * 0x100000001b3;
  return *name ? key | 1 : 0;
}

// ---- Settling ----

// A record that names no machine may be by any of the other machines, so it adds no support.
static bool has_majority(const nq_ruling *ruling, nq_u128 numerator) {
  const nq_vote *last[2] = {NULL, NULL};
  size_t machines[2] = {0, 0};
  NQ_FOR_EACH_VOTE(vote, ruling) {
    const bool agrees = vote->numerator == numerator;
    if (vote->is_dropped || (agrees && !vote->machine)) continue;
    machines[agrees] += !last[agrees] || last[agrees]->machine != vote->machine;
    last[agrees] = vote;
  }
  return machines[true] > machines[false];
}

// Only a recount decides, since a second count would repeat a fault in the code.
static bool is_by_third_machine(const nq_ruling *ruling, const nq_vote *recount) {
  if (!recount->may_vouch || recount->is_dropped) return false;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->machine == recount->machine && !vote->is_dropped &&
        (!vote->is_recount || vote->numerator != recount->numerator))
      return false;
  }
  return true;
}

// Whoever hands over a count can put recounts beside it. But a run's number is random, so one that
// names the run that it answers was not put there beforehand.
static bool is_overruled(const nq_ruling *ruling, const nq_vote *dissent, nq_u128 numerator) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    const bool is_believed = vote->is_trusted || (vote->answers && vote->answers == dissent->run);
    if (vote->numerator == numerator && is_believed && is_by_third_machine(ruling, vote))
      return true;
  }
  return false;
}

static nq_u128 settled_numerator(const nq_ruling *ruling) {
  nq_u128 winner = NQ_NO_COUNT;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (winner == NQ_NO_COUNT && vote->may_vouch && has_majority(ruling, vote->numerator))
      winner = vote->numerator;
  }
  if (winner == NQ_FAILED_RECOUNT) return NQ_NO_COUNT;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (!vote->is_dropped && vote->numerator != winner && !is_overruled(ruling, vote, winner))
      return NQ_NO_COUNT;
  }
  return winner;
}

// ---- The ruling ----

static void compare_with_count(nq_ruling *ruling, const nq_vote *count) {
  if (!count->is_dropped) ruling->numerator = count->numerator;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->numerator == count->numerator) continue;
    ruling->ever_differed |= vote->is_recount;
    if (vote->is_dropped || count->is_dropped) continue;
    ruling->is_conflict |= !vote->is_recount;
    ruling->recount_differs |= vote->is_recount;
    if (vote->is_recount) ruling->recounted = vote->numerator;
  }
}

nq_ruling nq_rule_on(const nq_vote *votes, size_t count) {
  nq_ruling ruling = {.task = votes->task,
                      .numerator = NQ_NO_COUNT,
                      .recounted = NQ_NO_COUNT,
                      .votes = votes,
                      .vote_count = count};
  NQ_FOR_EACH_VOTE(vote, &ruling) {
    if (!vote->is_recount) compare_with_count(&ruling, vote);
  }
  NQ_FOR_EACH_VOTE(vote, &ruling) {
    if (!vote->folder) ruling.recounted = vote->numerator;
  }
  if (ruling.is_conflict || ruling.recount_differs) {
    ruling.numerator = settled_numerator(&ruling);
    ruling.standing = ruling.numerator == NQ_NO_COUNT ? NQ_DISPUTED : NQ_SETTLED;
  }
  return ruling;
}

nq_u128 nq_count_other_than(const nq_ruling *ruling, nq_u128 numerator) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (!vote->is_recount && !vote->is_dropped && vote->numerator != numerator)
      return vote->numerator;
  }
  return NQ_NO_COUNT;
}
