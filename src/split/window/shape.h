// Which cells a window holds: some fixed row sets, with a range of even and a range of odd column
// sets. The moving row set changes from fill to fill, and is no part of it.
#pragma once

#include "split/placements/side.h"
#include "split/scheme/tiling.h"

typedef struct {
  const nq_tiling *tiling;
  const nq_layer *layer;
  int fixed_parity; // of the rows
  nq_sets fixed_rows;
  int second_section; // the fixed row set at which it begins, or 0 if there is one section
  nq_sets columns[2];
  uint32_t level; // of the even row sets
  bool folds;     // whether counts are reused: see fold.h

  // By colour: 0, unless several windows share its load. Their matrices must then be alike, and
  // this is the most moving lists that any of them has.
  int shared_width[2];
} nq_shape;

static inline bool nq_is_shared(const nq_shape *shape, int colour) {
  return shape->shared_width[colour] > 0;
}

// The moving lists that the colour's matrix has room for.
int nq_matrix_width(const nq_shape *shape, int colour);

// A section is a run of the fixed row sets that is loaded, and filled, as one. There are two if the
// fold that leaves out the first row keeps a colour's counts for only some of the sets.
typedef struct {
  int first, count;
} nq_section;

static inline int nq_sections(const nq_shape *shape) { return shape->second_section ? 2 : 1; }
nq_section nq_section_of(const nq_shape *shape, int index);

// The index of the fixed row set whose counts for the moving row set `earlier` are those of
// `row_set` for `next`, or -1 if there is none.
int nq_reusable_set(const nq_shape *shape, int colour, int row_set, uint16_t earlier,
                    uint16_t next);

// False if all the section's counts can be reused.
bool nq_needs_fill(const nq_shape *shape, int colour, nq_section section, uint16_t earlier,
                   uint16_t next);

// A task, with its even row sets in the order of its sections.
nq_task nq_task_in_sections(const nq_tiling *tiling, uint64_t number);

// A whole task's, which may be too large for one window: as a count takes it, and as an audit does,
// with the other rows fixed and no folds.
nq_shape nq_shape_of(const nq_tiling *tiling, const nq_task *task);
nq_shape nq_other_shape_of(const nq_tiling *tiling, const nq_task *task);

bool nq_is_same_shape(const nq_shape *a, const nq_shape *b);

// The parity of a colour's columns on its fixed side. The moving side has the other.
static inline int nq_fixed_columns(const nq_shape *shape, int colour) {
  return shape->fixed_parity ^ colour;
}

nq_side nq_fixed_side(const nq_shape *shape, int colour);
nq_side nq_moving_side(const nq_shape *shape, int colour);
long nq_fixed_lists(const nq_shape *shape, int colour);
