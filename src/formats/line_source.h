// Splits a file, or a text in memory, into lines. It also holds the first error that anyone finds
// in the text.
#pragma once

#include <stdbool.h>

enum { LONGEST_LINE = 1 << 16 };

// To begin, zero the struct and set `file`. For a text in memory, set `file` to -1, and set `at`
// and `end`.
typedef struct {
  int file;
  // The bytes that have arrived and are not yet read. stdio would hide them from input_pauses.
  const char *at, *end;
  void (*before_waiting)(void *context); // may be NULL
  void *context;
  long number; // of the line in `text`, from 1
  bool after_return, has_ended;
  char error[256], text[LONGEST_LINE + 1], buffer[1 << 15];
} line_source;

// Puts ASCII in the place of the symbols that boards are drawn with.
void simplify_symbols(char *text);

// Reads the next line into `text`, and simplifies its symbols. A line may end with LF, CRLF or CR.
// False at the end, and after any error.
bool next_line(line_source *source);

// True if the sender has nothing more for now, and so may be waiting for an answer.
bool input_pauses(const line_source *source);

// Records an error, unless an earlier error is recorded already. A `line` of 0 leaves the line
// number out of the message. Always returns false.
__attribute__((format(printf, 3, 4))) bool refuse(line_source *source, long line,
                                                  const char *format, ...);
