// The lines of a text file, and the first thing that was wrong with it.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { LONGEST_LINE = 1 << 16 };

// Start from zero, with `file` set.
typedef struct {
  FILE *file;
  long number; // of the line in `text`, from 1
  char text[LONGEST_LINE + 1];
  char error[256];
} line_source;

// Puts ASCII in the place of the symbols that boards are drawn with.
void simplify_symbols(char *text);

// Reads a line that ends with LF, CRLF or CR, simplified. False at the end, and after any error.
bool next_line(line_source *source);

// Records an error at that line, or at none if it is 0, unless one came before. Returns false.
__attribute__((format(printf, 3, 4))) bool refuse(line_source *source, long line,
                                                  const char *format, ...);
