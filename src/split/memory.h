// How much memory the split wants, how it divides what it gets, and what too little costs it.
#pragma once

#include "core/run/engine.h"
#include "split/scheme/tiling.h"

// The modelled core-seconds for each of the tile's tasks, where memory is ample.
double nq_split_task_cost(const nq_tiling *tiling, const nq_tile *tile);

// The engine's scratch(), allot() and slowdown().
nq_scratch_need nq_split_scratch(const nq_scheme *scheme);
nq_allotment nq_split_allot(const nq_scheme *scheme, const nq_costs *costs, int threads,
                            uint64_t bytes, bool recounts);
double nq_split_slowdown(const nq_scheme *scheme, const nq_costs *costs, nq_allotment allotment);
