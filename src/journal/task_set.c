#include "journal/task_set.h"

#include "util/bits.h"

#include <stdlib.h>

// This is never zero, since calloc may return NULL for zero bytes.
static size_t words_for(uint64_t tasks) { return tasks / 64 + 1; }

static uint64_t bit_of(uint64_t task) { return UINT64_C(1) << task % 64; }

bool nq_task_set_init(nq_task_set *set, uint64_t tasks) {
  *set = (nq_task_set){.words = calloc(words_for(tasks), sizeof(uint64_t)), .tasks = tasks};
  return set->words;
}

void nq_task_set_free(nq_task_set *set) { free(set->words); }

bool nq_task_set_add(nq_task_set *set, uint64_t task) {
  if (nq_task_set_has(set, task)) return false;
  set->words[task / 64] |= bit_of(task);
  set->members++;
  return true;
}

uint64_t nq_task_set_next(const nq_task_set *set, uint64_t task) {
  for (; task < set->tasks; task = (task / 64 + 1) * 64) {
    const uint64_t later = set->words[task / 64] >> task % 64;
    if (later) return task + (uint64_t)nq_lowest(later);
  }
  return set->tasks;
}

uint64_t nq_task_set_count(const nq_task_set *set, uint64_t first, uint64_t end) {
  assert(first <= end && end <= set->tasks);
  uint64_t count = (uint64_t)nq_popcount(set->words[end / 64] & (bit_of(end) - 1));
  for (uint64_t word = first / 64; word < end / 64; word++)
    count += (uint64_t)nq_popcount(set->words[word]);
  return count - (uint64_t)nq_popcount(set->words[first / 64] & (bit_of(first) - 1));
}
