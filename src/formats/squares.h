// Parses the squares that --place and --block name.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

enum { ERROR_SIZE = 256 };

// Adds squares such as "b4, d5" to the marks. With `takes_lines`, it also accepts "a1-h8" and
// "diagonals". The error is worded to follow the option's name: "takes squares from a1 to h8, not
// 'i9'".
bool mark_squares(const char *text, bool takes_lines, int n, uint32_t marks[NQ_MAX_N],
                  char error[ERROR_SIZE]);
