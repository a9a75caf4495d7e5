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

// Each window fits the scratch memory, and each load of the stored colour fits a store. With no
// `store_bytes`, the store takes a part of the scratch memory too.
nq_windows nq_cut_into_windows(nq_shape whole, size_t scratch_bytes, size_t store_bytes);

nq_shape nq_window_shape(const nq_windows *windows, int index);

// The number of windows in each stage. All the windows of a stage use the same stored loads.
int nq_windows_in_stage(const nq_windows *windows);
