// Parses one row of a grid, including any labels and frame.
//
//   row = cells | [wrapper] "[" cells "]" | cells in quotes, in a list
#pragma once

#include "formats/cursor.h"

enum { MOST_CELLS = 32 * 32 + 1 };

typedef struct {
  cursor end;
  int words, width; // how many words and how many cells it has
  int drawn;        // how many of the cells are neither numbers nor blank
  bool is_json;     // its last cell is in quotes, in a list
  // A character for each cell. A queen is Q. A block is x or X, or # if the user named its mark. A
  // number other than 0 and 1 is n. An empty cell is one of . - _ 0, or 1 if the user named the
  // queen's mark. A blank cell is | if it is next to a bar, and otherwise a space.
  char marks[MOST_CELLS + 1];
  signed char
      numbers[MOST_CELLS]; // each cell's value, in case it is a label; -1 if it is not a number
} row;

bool take_row(cursor *at, row *row);
