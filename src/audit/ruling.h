// This folder decides whether the records of a saved count give a total, and recounts them. It
// works from a ledger (journal/ledger.h).
//
//   ruling    says whether a task is done, audited, confirmed or disputed
//   gate      adds up the tasks, and checks the total
//   disputes  tells the user which records disagree, and what to do
//   auditor   leads an audit, with the four files below
//   scope     finds which tasks it may draw, and which were recounted before
//   draw      draws tasks at random, by their costs
//   sample    adds the tasks that are chosen by machine or by dispute
//   recount   recounts the sample, and saves the results
//   evidence  gathers what a report needs, with the three files below
//   summary   says how far the count has come
//   roster    lists the machines and their work
//   bound     bounds the wrong work that the recounts could have missed
//
// A ruling applies the rule for disputes to one task. If two of its records disagree, there is no
// total until one side is dropped, and the records that remain agree and include both a count and
// an audit. Nothing is decided by a majority.
#pragma once

#include "journal/ledger.h"
#include "journal/shard.h"
#include "journal/task_set.h"

// What a task's records show. Dropped records play no part, except in the fields that mention them.
typedef struct {
  const nq_entry *count; // the first count; NULL if the task is still to do
  bool is_audited;
  bool is_self_audited; // by the machine of that count
  bool has_two_machines;
  bool counts_differ;
  bool recount_differs; // from a count
  bool awaits_audit;    // the counts agree, but a dropped record differs, and there is no recount
  bool is_contested;    // a dropped record of some other machine differs
  // A recount differs from a count, even if either is dropped. This is the only field that is set
  // when `count` is NULL.
  bool ever_differed;
} nq_ruling;

nq_ruling nq_rule_on(const nq_ledger *ledger, uint64_t task);

static inline bool nq_is_disputed(nq_ruling ruling) {
  return ruling.counts_differ || ruling.recount_differs || ruling.awaits_audit;
}

static inline bool nq_is_confirmed(nq_ruling ruling) {
  return ruling.has_two_machines && !nq_is_disputed(ruling);
}

// The rulings on all the tasks of a shard.
typedef struct {
  const nq_ledger *ledger;
  nq_task_set done, audited, confirmed, disputed;
  uint64_t missing;
} nq_rulings;

// False if out of memory. Free them either way.
bool nq_rule_on_all(nq_rulings *rulings, const nq_ledger *ledger, nq_shard shard);
void nq_rulings_free(nq_rulings *rulings);
