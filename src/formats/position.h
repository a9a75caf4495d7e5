// A board as someone wrote it: queens and blocks, conflicts included.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct position {
  int n;
  uint32_t queens[NQ_MAX_N], blocks[NQ_MAX_N]; // a mask for each row, as in nq_board
} position;

nq_board position_board(const position *position);

// The reverse of position_board. If a row has only one allowed square, and that square attacks no
// other allowed square, it becomes a queen. The forbidden squares that no queen attacks become
// blocks.
position position_of(const nq_board *board);

// The square's mark in a grid: Q, x or a dot.
char mark_of(const position *position, int row, int column);

int position_queens(const position *position);

// "a1" is the bottom left, and the files after z are aa to af.
typedef struct {
  char text[8];
} square_name;

square_name name_file(int column);
square_name name_square(int n, int row, int column);

// Room for a board full of queens, each named on four lines.
enum { CONFLICTS_SIZE = 1 << 15 };

// Describes the queens that attack each other, as in "c3 and b2 share a diagonal". False if there
// are none.
bool describe_conflicts(const position *position, char text[CONFLICTS_SIZE]);
