// The gate is the only code that turns a ledger into a total, so every saved total passes the same
// checks.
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

// Adds up the tasks and checks the total. The result gets a count only if no task is disputed or
// missing, and the total passes every check that the board allows. The exception is a total that
// differs from the known value, which is kept with NQ_CHECK_MISMATCH. NQ_INCOMPLETE has no note.
// `count_seconds` is the modelled cost of the whole count. `inspection` is NULL, or all zeros.
nq_status nq_pass_gate(const nq_rulings *rulings, double count_seconds, const nq_options *options,
                       nq_result *result, nq_inspection *inspection);
