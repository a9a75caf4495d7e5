#include "journal/task_set.h"

#include "cli/messages.h"
#include "util/bits.h"

#include <stdlib.h>

void *allocate(size_t count, size_t size) {
  void *memory = calloc(NQ_MAX(count, 1), size);
  if (!memory) fail(EXIT_SYSTEM_ERROR, "%s", nq_status_text(NQ_OUT_OF_MEMORY));
  return memory;
}

static size_t words_for(uint64_t tasks) { return (tasks + 63) / 64; }

static uint64_t bit_of(uint64_t task) { return UINT64_C(1) << task % 64; }

task_set task_set_new(uint64_t tasks) {
  return (task_set){.words = allocate(words_for(tasks), sizeof(uint64_t)), .tasks = tasks};
}

void task_set_free(task_set *set) { free(set->words); }

bool task_set_add(task_set *set, uint64_t task) {
  if (task_set_has(set, task)) return false;
  set->words[task / 64] |= bit_of(task);
  set->members++;
  return true;
}

task_counts task_counts_new(const task_set *set) {
  const size_t words = words_for(set->tasks);
  const task_counts counts = {.set = set,
                              .members_before = allocate(words, sizeof(uint64_t)),
                              .counts = allocate(set->members, sizeof(nq_u128))};
  for (size_t word = 1; word < words; word++)
    counts.members_before[word] =
        counts.members_before[word - 1] + (uint64_t)nq_popcount(set->words[word - 1]);
  for (uint64_t member = 0; member < set->members; member++) counts.counts[member] = NO_COUNT;
  return counts;
}

void task_counts_free(task_counts *counts) {
  free(counts->members_before);
  free(counts->counts);
}

nq_u128 *task_count(const task_counts *counts, uint64_t task) {
  if (!task_set_has(counts->set, task)) return NULL;
  const uint64_t earlier_in_word = counts->set->words[task / 64] & (bit_of(task) - 1);
  return counts->counts + counts->members_before[task / 64] + nq_popcount(earlier_in_word);
}
