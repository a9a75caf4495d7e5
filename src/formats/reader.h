// Reads boards as people write them, one after another. docs/boards.md lists the spellings.
#pragma once

#include "formats/cursor.h"
#include "formats/position.h"

enum { BASE_UNKNOWN = -1 };

typedef enum { OTHER_SPELLING, REFUSED, LAYOUT, TITLE, BOARD, GRID } outcome; // of parsing

// Start from zero, and set the file's source and marks, `n` and `base`.
typedef struct {
  board_text file;               // its source says why reading stopped
  int n;                         // for squares or pairs, which do not show their size; 0 if unknown
  int base;                      // the number of the first column in lists: 0, 1 or BASE_UNKNOWN
  long titles, first_title_line; // of those that were skipped
  char first_title[LONGEST_QUOTE + 1];

  long line; // of the board that was read last
  int size;
  bool size_is_unknown; // it is given as the least that holds the squares
  outcome last;         // but for layout

  cursor start;     // of what is being tried as a board
  label_kind label; // that it has
  bool is_in_doubt; // it was refused for having two readings, of which a title is one
  const char *name; // the line of that label, or of its bracket
} board_reader;

// False at the end or on an error, when it frees its memory. Text with no board is an error.
bool read_position(board_reader *reader, position *position);
