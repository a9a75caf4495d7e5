// How a count ended: the answer on standard output, and everything else on standard error.
#pragma once

#include "cli/arguments.h"
#include "symmetry/unique.h"

extern const option time_option;

typedef struct {
  nq_board board;
  nq_status status;
  nq_result result;
  bool in_range;  // one of several, so the line begins with n
  bool say_check; // say so even if all is well

  // With --unique, `unique` is the answer, and result.count stays the count of all the solutions.
  bool is_unique;
  nq_u128 unique;
  nq_fixed fixed;
} count_report;

// True if the count is complete, even if it differs from the known value.
bool has_count(const count_report *report);

// Prints a count only if it is complete. Obeys --json and --time.
exit_status report_count(const arguments *arguments, const count_report *report);

// Explains any status but NQ_OK. `memory_bytes` is the need to name after NQ_MEMORY_LIMIT.
exit_status report_failure(nq_status status, uint64_t memory_bytes);
