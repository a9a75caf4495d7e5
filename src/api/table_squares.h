// Which squares a table counts. A symmetry of the board takes the solutions through a square to
// those through its image. So in each orbit, which is a square together with its images, only one
// square is counted.
#pragma once

#include "nqueens.h"

typedef struct {
  unsigned symmetries;         // a bit for each image that is the board itself
  int first_row, end_row;      // of the rows that were asked for
  uint32_t to_count[NQ_MAX_N]; // one square from each of their orbits, as in nq_board.allowed
  int count;
} nq_table_squares;

// NQ_BAD_ARGUMENT, with a note, unless nq_count_table takes this board, row and options.
nq_status nq_choose_squares(const nq_board *board, int row, const nq_options *options,
                            nq_table_squares *squares);
