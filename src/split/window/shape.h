// Which cells a window holds: some fixed row sets, with a range of even and a range of odd column
// sets. The moving row set changes from fill to fill, and is no part of it.
#pragma once

#include "split/placements/side.h"
#include "split/scheme/tiling.h"

typedef struct {
  const nq_tiling *tiling;
  const nq_layer *layer;
  int fixed_parity; // of the rows; NQ_EVEN but in audits
  nq_sets fixed_rows;
  nq_sets columns[2];
  uint32_t level; // of the even row sets
  bool folds;     // whether counts are copied between column sets: see fold.h
} nq_shape;

// A whole task's, which may be too large for one window.
nq_shape nq_shape_of(const nq_tiling *tiling, const nq_task *task, int fixed_parity);

bool nq_is_same_shape(const nq_shape *a, const nq_shape *b);

// The parity of a colour's columns on its fixed side. The moving side has the other.
static inline int nq_fixed_columns(const nq_shape *shape, int colour) {
  return shape->fixed_parity ^ colour;
}

nq_side nq_fixed_side(const nq_shape *shape, int colour);
nq_side nq_moving_side(const nq_shape *shape, int colour);
long nq_fixed_lists(const nq_shape *shape, int colour);
