// A window is as much of a task as fits in a thread's scratch memory. It holds the loads that
// are not shared, and both colours' matrices for one moving row set at a time.
#pragma once

#include "split/window/filler.h"

typedef struct {
  nq_filler filler[2]; // by section
  nq_load load[2];     // likewise, unless the colour's are shared
  nq_matrix matrix;

  // The matrix has a place for each fixed row set. This is the one that now holds each set's
  // counts.
  int place_of[NQ_MAX_TASK_SETS];

  // For each skipped fixed list and each joined moving list, where in a place its count comes from.
  uint32_t *skipped_from;
} nq_colour;

// It lies at the start of the scratch memory, and its arrays follow.
typedef struct {
  nq_buffers buffers;
  nq_shape shape;
  bool is_loaded; // false until a load of that shape has run to its end
  nq_set fixed_rows[NQ_MAX_TASK_SETS];
  nq_columns columns[2]; // the shape's, in the order of the matrices
  nq_colour colour[2];
  nq_u128 *sums; // one for each even column set
} nq_window;

// Loads the fixed placements, unless the worker's last window had the same shape. The shape must
// fit: see nq_cut_into_windows. If it shares a colour, `shared` has that one's load for each
// section.
nq_window *nq_window_open(nq_worker *worker, nq_shape shape, const nq_load shared[]);

// Makes a colour's matrix for one moving row set.
void nq_window_fill(nq_window *window, int colour, uint16_t moving_rows, nq_worker *worker);

// The same, for a matrix that was last made for `earlier`. It reuses what the row folds allow.
void nq_window_refill(nq_window *window, int colour, uint16_t earlier, uint16_t moving_rows,
                      nq_worker *worker);

// The last step of a fill: copies the section's counts that the column folds spared it from
// joining.
void nq_window_unfold(nq_window *window, int colour, int section);

// One colour's count for the fixed row set at this index, and these indices into `columns`.
uint32_t nq_window_count(const nq_window *window, int colour, int row_set, const int column_set[2]);

// The solutions, weighted and in thirds, of the window's cells that have the fixed row set at this
// index, and the moving row set that both matrices were made for.
nq_u128 nq_window_numerator(const nq_window *window, nq_kernel kernel, int row_set, nq_set moving);
