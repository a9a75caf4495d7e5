// The boards that a command line names.
#pragma once

#include "cli/arguments.h"
#include "formats/reader.h"

extern const option board_option, place_option, block_option, base_option, queen_option,
    blocked_option;

// For the option list of a command that calls read_boards, read_board or open_boards.
#define BOARD_OPTIONS                                                                              \
  &board_option, &place_option, &block_option, &base_option, &queen_option, &blocked_option

// Fills `boards` from the operand N or A..B and the board options, and returns how many there
// are. `is_range` tells whether it was written as a range. Queens that leave no solution get a
// note.
int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range);

// As read_boards, for a command that takes no range.
nq_board read_board(const arguments *arguments);

enum { MARK_SIZE = 16 };

// A stream of boards. It is large and points into itself, so make it static, and open it once. An
// error in it ends the program, after standard output is flushed.
typedef struct {
  const char *name; // for messages
  const arguments *arguments;
  char queen[MARK_SIZE], blocked[MARK_SIZE];
  bool has_queens;     // any board so far
  int least_n;         // so far
  board_reader reader; // reader.line is that of the last board

  // Called before a pause, an error or the end, to answer for the boards so far. May be NULL.
  void (*catch_up)(void *context);
  void *context;
} board_file;

// Opens the file that --board names, for next_board. The operand N, if any, is every board's size.
void open_boards(board_file *file, const arguments *arguments);

// The next board, with --place and --block applied and no note on its queens. False at the end of
// the file, which it then closes, with a note on anything in it that was skipped.
bool next_board(board_file *file, nq_board *board);

// Obeys --base, --queen and --blocked. The path "-" is standard input, and `n` is the size, or 0 if
// unknown.
void open_board_file(board_file *file, const arguments *arguments, const char *path, int n);

// As next_board, but gives the board as it was written.
bool next_position(board_file *file, position *position);
