// The one way from a ledger to a total.
#pragma once

#include "audit/ruling.h"
#include "sampling/plausible.h"

// What the gate saw, for a report.
typedef struct {
  nq_verdict checks[8];
  size_t check_count;
  bool has_colours;
  nq_uint128 by_colour[NQ_MAX_N + 1], by_shard[NQ_SUBTOTAL_SHARDS];
  nq_plausibility plausibility;
} nq_inspection;

// Gives the result its counts and its checks only if no task is disputed or missing, and the total
// passes every check that the board allows. NQ_INCOMPLETE has no note. `count_seconds` is the
// modelled cost of the whole count. `inspection` is NULL, or all zeros.
nq_status nq_pass_gate(const nq_rulings *rulings, double count_seconds, const nq_options *options,
                       nq_result *result, nq_inspection *inspection);
