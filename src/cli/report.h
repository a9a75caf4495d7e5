// How a count ended: the answer on standard output, and everything else on standard error.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option time_option;

typedef struct {
  nq_status status;
  nq_result result;
  bool is_unique;
  bool in_range;  // one of several, so the line begins with n
  bool say_check; // say so even if all is well
} count_report;

// True if the count is complete, even if it differs from the known value.
bool has_count(const count_report *report);

// Prints a count only if it is complete. Obeys --json and --time.
exit_status report_count(const arguments *arguments, const count_report *report);

// The exit status for a library's status, which it explains unless the library has done so in a
// note. `memory_bytes` is the need to name after NQ_MEMORY_LIMIT.
exit_status report_status(nq_status status, uint64_t memory_bytes);

// The count in decimal, in a buffer that lasts as long as the enclosing braces.
#define DECIMAL(count) nq_decimal(count, (char[NQ_DECIMAL_SIZE]){0})
