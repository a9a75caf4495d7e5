// Sets of tasks, at one bit each.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t *words;
  uint64_t tasks, members;
} nq_task_set;

// False if out of memory. A set that failed, or is all zeros, may be freed too.
bool nq_task_set_init(nq_task_set *set, uint64_t tasks);
void nq_task_set_free(nq_task_set *set);

static inline bool nq_task_set_has(const nq_task_set *set, uint64_t task) {
  assert(task < set->tasks);
  return set->words[task / 64] >> task % 64 & 1;
}

// False if it was a member already.
bool nq_task_set_add(nq_task_set *set, uint64_t task);

// The least member from `task` on, or the number of tasks if there is none.
uint64_t nq_task_set_next(const nq_task_set *set, uint64_t task);

#define NQ_FOR_EACH_TASK(task, set)                                                                \
  for (uint64_t task = nq_task_set_next(set, 0); (task) < (set)->tasks;                            \
       (task) = nq_task_set_next(set, (task) + 1))

// How many members lie from `first` up to but not including `end`.
uint64_t nq_task_set_count(const nq_task_set *set, uint64_t first, uint64_t end);
