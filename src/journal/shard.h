// A shard is one of K parts of a count. Scripts and queued jobs rely on which tasks it holds, so
// that rule never changes, and does not depend on any model of the costs.
#pragma once

#include "core/u128.h"

typedef struct {
  uint32_t index, count;
  const uint8_t *chosen; // if not NULL, a flag for each shard, used in place of `index`
} nq_shard;

#define NQ_WHOLE_COUNT ((nq_shard){0, 1, NULL})

static inline nq_shard nq_shard_in(const nq_options *options) {
  return options->shards ? (nq_shard){options->shard, options->shards, options->chosen_shards}
                         : NQ_WHOLE_COUNT;
}

// floor(K * frac(task / golden ratio)). Costs vary with the task's number, both smoothly and in
// periods. `task % K` would fall into step with a period, and a hash would add noise of its own.
// These fractions spread any range of tasks evenly over the shards, and also the tasks at any fixed
// step within a range.
static inline uint32_t nq_shard_of(uint64_t task, uint32_t shards) {
  const uint64_t fraction = task * UINT64_C(0x9e3779b97f4a7c15);
  return (uint32_t)((nq_u128)fraction * shards >> 64);
}

static inline bool nq_shard_holds(nq_shard shard, uint64_t task) {
  const uint32_t index = nq_shard_of(task, shard.count);
  return shard.chosen ? shard.chosen[index] != 0 : index == shard.index;
}
