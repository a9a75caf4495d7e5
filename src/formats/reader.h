// Reads boards as people write them, one after another. docs/boards.md lists the spellings.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

enum { BASE_UNKNOWN = -1 };

typedef struct {
  record_source records; // says why reading stopped, and what was skipped
  int n;                // for lists of squares or pairs, which do not show their size; 0 if unknown
  int base;             // the number of the first column in lists: 0, 1 or BASE_UNKNOWN
  long odd_blocks_line; // of the first grid whose x may not be meant as blocks, or 0

  // About the board that was read last.
  long line;
  int size;
  bool size_is_unknown;    // it is given as the smallest that holds the squares
  bool is_terse;           // it is squares, or has one token to a line
  bool is_grid, is_spaced; // as in grid_outcome, until a title comes
} board_reader;

// `queen` is the queen's mark in grids, or NULL for the usual ones. It must outlive the reader.
void reader_open(board_reader *reader, FILE *file, int n, int base, const char *queen);

// False at the end or on an error. A file may be blank, but text with no board is an error.
bool read_position(board_reader *reader, position *position);
