// How a task is cut into windows that fit the memory.
#pragma once

#include "split/window/shape.h"

// A shape, with each range of column sets cut into so many parts.
typedef struct {
  nq_shape whole;
  int parts[2];
  bool folds[2]; // whether the parts are whole levels, as the folds need
  int count;     // none if the layer can have no solutions
} nq_windows;

// With no `store_bytes`, each window holds both its loads. Otherwise the colour with the longer
// lists is shared, and each load of it fits a store.
nq_windows nq_cut_into_windows(nq_shape whole, size_t scratch_bytes, size_t store_bytes);

nq_shape nq_window_shape(const nq_windows *windows, int index);

// The colour that the windows share. They must share one.
int nq_shared_colour(const nq_windows *windows);

// The windows come in runs of this many, and those of a run have the same shared load.
int nq_windows_in_run(const nq_windows *windows);
