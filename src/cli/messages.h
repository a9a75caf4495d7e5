// Standard error, and the ways that a program ends.
#pragma once

#include <stddef.h>

typedef enum {
  EXIT_DONE = 0,
  EXIT_CHECK_FAILED = 1,
  EXIT_BAD_INPUT = 2,
  EXIT_INCOMPLETE = 3,
  EXIT_SYSTEM_ERROR = 4
} exit_status;

// One line on standard error, after the program's name. Control characters come out as '?', so
// text that a user supplied stays text.
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

// Prints a note, and ends the program.
__attribute__((format(printf, 2, 3))) _Noreturn void fail(exit_status status, const char *format,
                                                          ...);

// Flushes standard output, and ends the program if anything written there was lost. If the reader
// of a pipe has gone, it normally ends by SIGPIPE, and otherwise with EXIT_SYSTEM_ERROR.
void flush_output(void);

// After this call, the program carries on even if standard error is closed or its reader has gone.
// That means ignoring SIGPIPE, so a loop that writes to standard output must watch ferror, and call
// flush_output once it is set.
void outlast_standard_error(void);

// The OpenMP runtime calls exit(1) when it cannot create a thread, and 1 means a failed check.
// After this, an exit that does not come through leave() or fail() has EXIT_SYSTEM_ERROR.
void guard_exit_status(void);
_Noreturn void leave(exit_status status);

// Adds a name to a comma-separated list.
void append_name(char *list, size_t size, const char *name);
