// The lines of a text file, and the first thing that was wrong with it.
#pragma once

#include <stdbool.h>

enum { LONGEST_LINE = 1 << 16 };

// Start from zero, with `file` set. For a text in memory, set it to -1, and set `at` and `end`.
typedef struct {
  int file;
  const char *at, *end; // what has arrived and is yet to be read, which stdio would hide
  void (*before_waiting)(void *context); // may be NULL
  void *context;
  long number; // of the line in `text`, from 1
  bool after_return, has_ended;
  char error[256], text[LONGEST_LINE + 1], buffer[1 << 15];
} line_source;

// Puts ASCII in the place of the symbols that boards are drawn with.
void simplify_symbols(char *text);

// Reads a line that ends with LF, CRLF or CR, simplified. False at the end, and after any error.
bool next_line(line_source *source);

// True if the writer has no more to say for now, and so may be waiting for an answer.
bool input_pauses(const line_source *source);

// Records an error at that line, or at none if it is 0, unless one came before. Returns false.
__attribute__((format(printf, 3, 4))) bool refuse(line_source *source, long line,
                                                  const char *format, ...);
