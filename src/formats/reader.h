// Reads boards as people write them, one after another. docs/boards.md lists the spellings.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

enum { BASE_UNKNOWN = -1 };

typedef struct {
  record_source records; // records.source.error says why reading stopped, or is empty
  int n;                 // for lists of squares, which do not show their size; 0 if unknown
  int base;              // the number of the first column in lists: 0, 1 or BASE_UNKNOWN
  int grid_above;        // the size of the last board if it was a grid and no title has come since
  bool grid_is_spaced;

  // About the board that was read last.
  long line;
  bool size_is_unknown; // it is given as the smallest that holds the squares
} board_reader;

void reader_open(board_reader *reader, FILE *file, int n, int base);

// False at the end of the file or on an error. A file may be blank, but text with no board is an
// error.
bool read_position(board_reader *reader, position *position);
