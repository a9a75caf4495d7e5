// The boards that a command line names.
#pragma once

#include "cli/arguments.h"
#include "formats/reader.h"

extern const option board_option, place_option, block_option, base_option;

// For the option list of a command that calls read_boards or read_board.
#define BOARD_OPTIONS &board_option, &place_option, &block_option, &base_option

// Fills `boards` from the operand N or A..B and the board options, and returns how many there
// are. `is_range` tells whether it was written as a range. Queens that leave no solution get a
// note.
int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range);

// As read_boards, for a command that takes no range.
nq_board read_board(const arguments *arguments);

typedef struct {
  const char *name; // for messages
  board_reader reader;
} board_file;

// Obeys --base. The path "-" is standard input, and `n` is the size if it is known, else 0.
void open_board_file(board_file *file, const arguments *arguments, const char *path, int n);

// False at the end of the file, which it then closes. An error ends the program.
bool next_position(board_file *file, position *position);
