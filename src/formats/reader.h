// Reads boards as people write them, one after another. docs/boards.md lists the spellings.
#pragma once

#include "formats/position.h"
#include "formats/records.h"
#include "formats/squares.h"

enum { BASE_UNKNOWN = -1 };

// It is too large for a stack. Start from zero, and set the source, the marks, `n` and `base`.
typedef struct {
  int n;       // for squares or pairs, which do not show their size; 0 if unknown
  int base;    // the number of the first column in lists: 0, 1 or BASE_UNKNOWN
  long titles; // that were skipped
  record first_title;

  // About the board that was read last.
  long line;
  int size;
  int grid_spacing;     // the blank lines between its rows; -1 if it is no grid, or a title came
  bool size_is_unknown; // it is given as the smallest that holds the squares

  record_source records; // says why reading stopped
} board_reader;

// False at the end or on an error. A file may be blank, but text with no board is an error.
bool read_position(board_reader *reader, position *position);

// The one board of a text, with no options.
bool read_only_position(const char *text, position *only, char error[ERROR_SIZE]);
