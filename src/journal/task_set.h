// Sets of tasks at one bit each, since a scheme may have a hundred million.
#pragma once

#include "core/u128.h"

#include <assert.h>

typedef struct {
  uint64_t *words;
  uint64_t tasks, members;
} nq_task_set;

// A count for each member of a set, and no room spent on the other tasks.
typedef struct {
  const nq_task_set *set;
  uint64_t *members_before; // each word of the set
  nq_u128 *counts;
} nq_task_counts;

#define NQ_NO_COUNT (~(nq_u128)0)

// False if out of memory. A set that failed, or is all zeros, may be freed too.
bool nq_task_set_init(nq_task_set *set, uint64_t tasks);
void nq_task_set_free(nq_task_set *set);

static inline bool nq_task_set_has(const nq_task_set *set, uint64_t task) {
  assert(task < set->tasks);
  return set->words[task / 64] >> task % 64 & 1;
}

// False if it was a member already.
bool nq_task_set_add(nq_task_set *set, uint64_t task);

// Adds the members of another set of as many tasks.
void nq_task_set_add_all(nq_task_set *set, const nq_task_set *other);

// The least member from `task` on, or the number of tasks if there is none.
uint64_t nq_task_set_next(const nq_task_set *set, uint64_t task);

#define NQ_FOR_EACH_TASK(task, set)                                                                \
  for (uint64_t task = nq_task_set_next(set, 0); (task) < (set)->tasks;                            \
       (task) = nq_task_set_next(set, (task) + 1))

// How many members lie from `first` up to but not including `end`.
uint64_t nq_task_set_count(const nq_task_set *set, uint64_t first, uint64_t end);

// Every count starts as NQ_NO_COUNT. The set must not change afterwards. False if out of memory;
// free the counts either way.
bool nq_task_counts_init(nq_task_counts *counts, const nq_task_set *set);
void nq_task_counts_free(nq_task_counts *counts);

// NULL if the task is not a member.
nq_u128 *nq_task_count(const nq_task_counts *counts, uint64_t task);
