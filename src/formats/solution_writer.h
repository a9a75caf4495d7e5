// Solutions as text. The reader reads every one of these formats.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

enum { LONGEST_SOLUTION = 2 * NQ_MAX_N * NQ_MAX_N }; // in bytes: a grid

typedef struct {
  const char *name, *summary;
  bool is_grid; // if so, the caller must put a blank line between boards

  // Writes whole lines, and returns their end.
  char *(*write)(char *at, int n, const int *columns);
} text_format;

// The array ends with an entry whose name is NULL.
extern const text_format text_formats[];

char *write_binary(char *at, int n, const int *columns);
