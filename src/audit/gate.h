// The one way from folders to a total.
#pragma once

#include "audit/ledger.h"
#include "sampling/plausible.h"

// What the gate saw, for a report.
typedef struct {
  nq_verdict checks[8];
  size_t check_count;
  bool has_colours, has_estimate;
  nq_uint128 by_colour[NQ_MAX_N + 1], by_shard[NQ_SUBTOTAL_SHARDS];
  nq_plausibility plausibility;
} nq_inspection;

// Gives the result its counts and its check only if no task is disputed or missing, and the total
// passes every check that the board allows. NQ_INCOMPLETE has no note. `count_seconds` is the
// modelled cost of the whole count. `inspection` is NULL, or all zeros.
nq_status nq_pass_gate(const nq_ledger *ledger, double count_seconds, nq_result *result,
                       nq_inspection *inspection);

// The same for a count whose audits have not been read, with a note if tasks are missing.
nq_status nq_total_of(nq_journal *count, double count_seconds, nq_result *result);

// The gate's first step alone: NQ_CHECK_FAILED, with notes, if a task is disputed.
nq_status nq_check_disputes(nq_journal *count);
