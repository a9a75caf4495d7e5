// Spot checks. While a window is counted, a few of its counts are set aside. They are then compared
// with a plain enumeration that has no code in common with the join, so a faulty compiler or CPU is
// caught in its first tasks. Only an audit checks the weights and the products.
#pragma once

#include "split/window/window.h"

// The ways in which a count gets into a matrix.
typedef enum {
  NQ_JOINED,
  NQ_COLUMN_FOLDED,
  NQ_ROW_FOLDED,
  NQ_CARRIED, // into the high digit
  NQ_ORIGINS
} nq_origin;

// What one of the window's picks stands for.
typedef struct {
  uint32_t rows, columns; // the first colour's, on the whole board
  uint8_t origin;
  bool may_be_zero;
} nq_candidate;

typedef struct {
  uint64_t random;
  uint64_t work_before, least_steps;
  nq_sets moving;
  int first_step; // the first of the two steps at which random cells are picked
  nq_candidate candidates[NQ_MOST_PICKS];
} nq_spots;

// Call it before the window's first fill. The checks take a small share of the work that follows,
// and so are left out of short windows, unless `always` is set.
void nq_begin_spots(nq_spots *spots, const nq_worker *worker, uint64_t seed, nq_sets moving,
                    bool always);

// Call it for each step, once both matrices are filled.
void nq_pick_spots(nq_spots *spots, nq_window *window, int step, nq_worker *worker);

// Call it after the window's last wait. It ends the watch with NQ_CHECK_FAILED if a count is wrong.
void nq_check_spots(nq_spots *spots, const nq_window *window, nq_worker *worker);

// The plain enumeration. It counts the ways to put queens on these rows and columns, all on the
// first colour (0: row + column is even) or all on the second. It subtracts its steps from
// `*steps`, and gives up when they are spent. So its result is valid only if `*steps` is still
// positive.
uint64_t nq_plain_count(const nq_board *board, int colour, uint32_t rows, uint32_t columns,
                        int64_t *steps, nq_watch *watch);

// The whole board's rows or columns, from an even and an odd set.
uint32_t nq_interleaved(uint16_t even, uint16_t odd);
