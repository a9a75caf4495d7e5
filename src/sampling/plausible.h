// Checks a total against an independent estimate. This is for the faults that move a total by a
// percent or so, such as a lost shard, a wrong weight or a machine that returns zeros.
//
//   walks.h      makes the estimate, from random walks
//   plausible.c  decides how long to walk, and whether the total is too far from the estimate
#pragma once

#include "core/u128.h"

typedef struct {
  const nq_board *board;
  nq_u128 total;
  const nq_uint128 *by_colour; // NULL, or as in nq_evidence
  double count_seconds;        // the whole count's modelled cost on one core
  bool is_counted_two_ways;    // if so, a disagreement is blamed on the estimate
} nq_claim;

typedef struct {
  nq_estimate_check check;
  nq_approximation estimate; // from the last sample that was drawn
  // An error of this share of the count is caught 99 times in 100. It is 0 if the sample is thin.
  double catches;
} nq_plausibility;

// Returns NQ_CHECK_FAILED, with notes, if the samples contradict the total or one of the subtotals.
// But a total that was counted in two ways passes even then. If the walks find too few solutions to
// give an estimate, the total passes with a note that it was not checked. NQ_STOPPED is the only
// other status.
//
// Of the options, only threads, stop, note and seed are read. With no seed the samples are always
// the same, so that a report can be made again.
nq_status nq_check_plausible(const nq_claim *claim, const nq_options *options,
                             nq_plausibility *plausibility);
