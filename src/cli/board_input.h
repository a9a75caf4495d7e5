// The boards that a command line names.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

// Fills `boards` from the operand N or A..B, and returns how many there are. `is_range` tells
// whether it was written as a range.
int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range);

// As read_boards, for a command that takes no range.
nq_board read_board(const arguments *arguments);
