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
  long line;      // where the board begins, in a file of many; else 0
} count_report;

// True if there is a count of what was asked for, even if it differs from the known value.
bool has_answer(const count_report *report);

// The answer's line and nothing else, unflushed. Obeys --json.
void print_count(const arguments *arguments, const count_report *report);

// Prints a count only if it is complete. Obeys --json and --time.
exit_status report_count(const arguments *arguments, const count_report *report);

// The exit status for a library's status, which it explains unless the library has done so in a
// note. `memory_bytes` is the need to name after NQ_MEMORY_LIMIT.
exit_status report_status(nq_status status, uint64_t memory_bytes);

// Ends a saved count that was stopped.
_Noreturn void leave_to_resume(void);

// A note on whether a total matches the known value.
void say_check(int n, nq_check check, const char *source);

// The count in decimal, in a buffer that lasts as long as the enclosing braces.
#define DECIMAL(count) nq_decimal(count, (char[NQ_DECIMAL_SIZE]){0})

// It says nothing if the GPU's name is empty.
void say_gpu_time(const char *gpu, double seconds);
