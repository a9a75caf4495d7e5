// Holds a total against an independent estimate. This is for the faults that move a total by a
// percent or so, such as a lost shard, a wrong weight or a machine that returns zeros.
#pragma once

#include "core/u128.h"

typedef struct {
  nq_approximation estimate; // from the last sample that was drawn
  double catches; // an error of this share of the count is caught 99 times in 100; 0 if it is thin
} nq_plausibility;

// NQ_CHECK_FAILED, with a note, if two samples contradict the total or one of the subtotals. The
// odds of that for a right count are under one in a billion. A sample that is too thin to judge
// passes, with a note. NQ_STOPPED is the only other status.
//
// `by_colour` is NULL, or as in nq_evidence. `count_seconds` is the whole count's modelled cost on
// one core. Of the options, only threads, stop, note and seed are read. With no seed the samples
// are always the same, so that a report can be made again.
nq_status nq_check_plausible(const nq_board *board, nq_u128 total, const nq_uint128 *by_colour,
                             double count_seconds, const nq_options *options,
                             nq_plausibility *plausibility);
