// How large a window may be, and where its arrays lie in a thread's scratch memory.
#pragma once

#include "split/window/window.h"

// With less, some window might not fit.
enum { NQ_LEAST_SCRATCH = 4 << 20 };

// A shape, with each range of column sets cut into so many parts that a window fits the memory.
typedef struct {
  nq_shape whole;
  int parts[2];
  bool folds[2]; // whether the parts are whole levels, as the folds need
  int count;     // none if the layer can have no solutions
} nq_windows;

nq_windows nq_cut_into_windows(nq_shape whole, size_t scratch_bytes);
nq_shape nq_window_shape(const nq_windows *windows, int index);

// Places the arrays for the window's shape. AddressSanitizer reports any use of the gaps between.
void nq_lay_out(nq_window *window, nq_worker *worker);
