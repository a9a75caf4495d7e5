// A board as someone wrote it: queens and blocks, conflicts included.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct position {
  int n;
  uint32_t queens[NQ_MAX_N], blocks[NQ_MAX_N]; // a mask for each row, as in nq_board
} position;

nq_board position_board(const position *position);

int position_queens(const position *position);

// "a1" is the bottom left, and the files after z are aa to af.
typedef struct {
  char text[8];
} square_name;

square_name name_square(int n, int row, int column);

// Room for a board full of queens, each named on four lines.
enum { CONFLICTS_SIZE = 1 << 15 };

// Writes what is wrong, such as "c3 and b2 share a diagonal". False if nothing is.
bool describe_conflicts(const position *position, char text[CONFLICTS_SIZE]);
