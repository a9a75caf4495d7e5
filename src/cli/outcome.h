// Reports how a count ended. The answer goes to standard output, and all else to standard error.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option time_option;

typedef struct {
  nq_status status;
  nq_result result;
  bool is_unique;
  bool in_range;  // the board is one of a range, so its line begins with n
  bool say_check; // note the comparison with the known value, even if it matches
  long line;      // where the board begins, in a file of many; else 0
} count_report;

// True if there is a count of what was asked for, even if it differs from the known value.
bool has_answer(const count_report *report);

// Prints only the line with the answer, and does not flush it. Obeys --json.
void print_count(const arguments *arguments, const count_report *report);

// Prints a count only if it is complete. Obeys --json and --time.
exit_status report_count(const arguments *arguments, const count_report *report);

// Turns a status of the library into an exit status, and explains it unless the library has already
// done so in a note. After NQ_MEMORY_LIMIT, the message says that `memory_bytes` are needed.
exit_status report_status(nq_status status, uint64_t memory_bytes);

// Ends the program after a saved count was stopped, and tells the user how to resume.
_Noreturn void leave_to_resume(void);

// A note on whether a total matches the known value.
void say_check(int n, nq_check check, const char *source);

// The count in decimal, in a buffer that lasts as long as the enclosing braces.
#define DECIMAL(count) nq_decimal(count, (char[NQ_DECIMAL_SIZE]){0})

// Notes how long the GPU worked, unless its name is empty.
void say_gpu_time(const char *gpu, double seconds);
