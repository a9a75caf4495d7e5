// This folder reads and writes boards and tables, for the command and the Python package. This
// header is the reader, which takes boards one after another in any spelling of docs/boards.md.
//
// Reading, from the bottom up:
//   line_source      splits the input into lines, and records the first error
//   words, prose     recognise single words, and the text that people write around a board
//   cursor           holds the lines, so that a parser can look ahead and go back
//   row, entries     parse one row of a grid, and one list
//   spellings.h      declares the parsers of whole boards, in grid.c, lists.c, fen.c and csplib.c
//   reader           tries each parser in turn, and gives a position (position.h)
//   squares          parses the values of --place and --block
// Writing:
//   solution_writer  writes solutions as text, and svg draws them
//   table_writer     writes a table as text or CSV, and heat_map.c draws it
#pragma once

#include "formats/cursor.h"
#include "formats/position.h"

enum { BASE_UNKNOWN = -1 };

// What a parser made of the text. OTHER_SPELLING means that the next parser should try. LAYOUT and
// TITLE are lines to skip. The last two are boards, and GRID is a board drawn on a line per row.
typedef enum { OTHER_SPELLING, REFUSED, LAYOUT, TITLE, BOARD, GRID } outcome;

// To begin, zero the struct, and then set `n`, `base`, and the file's source and marks.
typedef struct {
  board_text file; // its source says why reading stopped
  int n;           // the size that the user gave, or 0; squares and pairs do not show it
  int base;        // the number of the first column in lists: 0, 1 or BASE_UNKNOWN
  long titles, first_title_line; // how many titles were skipped, and where the first was
  char first_title[LONGEST_QUOTE + 1];

  long line;            // where the last board began
  int size;             // of the last board, or 0 if there has been none
  bool size_is_unknown; // so `size` is only the least that holds the board's queens
  outcome last;         // the last outcome that was not LAYOUT

  cursor start;     // where the text that is being tried as a board begins
  label_kind label; // the kind of label before that text
  bool is_in_doubt; // that text was refused because it could be either a board or a title
  const char *name; // the line with the board's label or opening bracket, which may name it
} board_reader;

// Reads the next board. Returns false at the end of the file or on an error, and then frees the
// reader's memory. A file that has text but no board is an error.
bool read_position(board_reader *reader, position *position);
