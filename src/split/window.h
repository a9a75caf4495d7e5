// A window is a tile of fixed row sets with a range of even and a range of odd column sets. It
// holds both colours' matrices for one moving row set at a time, in a thread's scratch memory.
#pragma once

#include "split/fold.h"
#include "split/half.h"
#include "split/scheme.h"

typedef struct {
  const nq_layer *layer;
  int fixed_parity; // of the rows; NQ_EVEN but in audits
  nq_sets tile;
  nq_sets columns[2];
  int first_tied; // among the odd column sets
  bool folds;     // needs an empty even board, even fixed rows, and whole levels of column sets
} nq_window_shape;

// It lies at the start of the scratch memory, and its arrays follow.
typedef struct {
  nq_workbench bench;
  nq_window_shape shape;
  nq_set tile[NQ_MAX_TASK_SETS];
  nq_columns columns[2]; // the shape's, in the order of the matrices
  nq_half half[2];       // by the parity of the fixed side's columns
  nq_u128 *sums;         // one for each even column set
} nq_window;

// With less, some window might not fit.
enum { NQ_LEAST_SCRATCH = 4 << 20 };

// Into how many parts each range of column sets must be cut for a window to fit the memory.
void nq_window_parts(const nq_worker *worker, nq_window_shape whole, int parts[2]);

// The window at that index, of parts[0] * parts[1].
nq_window_shape nq_window_part(nq_window_shape whole, const int parts[2], int index);

// Places the arrays for the window's shape.
void nq_window_lay_out(nq_window *window, const nq_worker *worker);

// Loads the fixed placements, unless the worker's last window had the same shape.
nq_window *nq_window_open(nq_worker *worker, nq_window_shape shape);

void nq_window_fill(nq_window *window, int half, uint16_t moving_rows, nq_worker *worker);

// The count in one half for one of the tile's sets and these indices into `columns`.
uint32_t nq_window_count(const nq_window *window, int half, int in_tile, const int column_set[2]);

// The weighted sum of the unit (a, b), in thirds, with each half's counts from in_tile[half].
nq_u128 nq_window_share(const nq_window *window, const nq_worker *worker, const int in_tile[2],
                        nq_set a, nq_set b);

nq_side nq_side_of(const nq_split_scheme *scheme, const nq_window_shape *shape, int row_parity,
                   int column_parity);
