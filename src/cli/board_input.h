// Reads the boards that a command line names, from N, --board, --place and --block.
#pragma once

#include "cli/arguments.h"
#include "formats/reader.h"

extern const option board_option, place_option, block_option, base_option, queen_option,
    blocked_option;

// For the option list of a command that calls read_boards, read_board or open_boards.
#define BOARD_OPTIONS                                                                              \
  &board_option, &place_option, &block_option, &base_option, &queen_option, &blocked_option

// Fills `boards` from the operand N or A..B and the board options, and returns how many there are.
// `is_range` tells whether the operand was a range. It prints a note if queens attack each other or
// stand on blocked squares.
int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range);

// As read_boards, for a command that takes no range.
nq_board read_board(const arguments *arguments);

enum { MARK_SIZE = 16 };

// A file of boards that is being read. The struct is large and points into itself, so make it
// static, and open it only once. An error in the file flushes standard output and ends the program.
typedef struct {
  const char *name; // for messages
  const arguments *arguments;
  char queen[MARK_SIZE], blocked[MARK_SIZE];
  bool has_queens;     // some board so far has had a queen
  int least_n;         // the smallest size so far
  board_reader reader; // reader.line is that of the last board

  // Called when the input pauses, fails or ends, so that the command can first print its answers
  // for the boards so far. May be NULL.
  void (*catch_up)(void *context);
  void *context;
} board_file;

// Opens the file that --board names, for next_board. The operand N, if any, is every board's size.
void open_boards(board_file *file, const arguments *arguments);

// Gives the next board, with --place and --block applied. It prints no note about attacking queens.
// At the end it closes the file, notes any lines that were skipped, and returns false.
bool next_board(board_file *file, nq_board *board);

// Opens a file for next_position, and obeys --base, --queen and --blocked. The path "-" is standard
// input. `n` is the size of the boards, or 0 if that is unknown.
void open_board_file(board_file *file, const arguments *arguments, const char *path, int n);

// As next_board, but gives the board as it was written.
bool next_position(board_file *file, position *position);
