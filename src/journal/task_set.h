// Sets of tasks at one bit each, since a plan may have a hundred million.
#pragma once

#include "core/u128.h"

typedef struct {
  uint64_t *words;
  uint64_t tasks, members;
} task_set;

// A count for each member of a set, and no room spent on the other tasks.
typedef struct {
  const task_set *set;
  uint64_t *members_before; // each word of the set
  nq_u128 *counts;
} task_counts;

#define NO_COUNT (~(nq_u128)0)

// calloc, or the end of the program.
void *allocate(size_t count, size_t size);

task_set task_set_new(uint64_t tasks);
void task_set_free(task_set *set);

static inline bool task_set_has(const task_set *set, uint64_t task) {
  return set->words[task / 64] >> task % 64 & 1;
}

// False if it was a member already.
bool task_set_add(task_set *set, uint64_t task);

// Every count starts as NO_COUNT. The set must not change afterwards.
task_counts task_counts_new(const task_set *set);
void task_counts_free(task_counts *counts);

// NULL if the task is not a member.
nq_u128 *task_count(const task_counts *counts, uint64_t task);
