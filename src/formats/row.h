// The grammar of one row of a grid, with any labels and frame.
//
//   row = cells | [wrapper] "[" cells "]" | cells in quotes, in a list
#pragma once

#include "formats/cursor.h"

enum { MOST_CELLS = 32 * 32 + 1 };

typedef struct {
  cursor end;
  int words, width, drawn; // how many cells it has, and how many are neither numbers nor blank
  bool is_json;            // its last cell is in quotes, in a list
  // A queen is Q, a block x or X (# if it is named), a number besides 0 and 1 is n, and an empty
  // cell is one of . - _ 0 1. A blank cell is | beside a bar, or else a space.
  char marks[MOST_CELLS + 1];
  signed char numbers[MOST_CELLS]; // as a label would be read, or else -1
} row;

bool take_row(cursor *at, row *row);
