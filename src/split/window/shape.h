// A shape says which cells a window holds: some fixed row sets, with a range of even column sets
// and a range of odd ones. The moving row set changes from fill to fill, so it is no part of the
// shape.
#pragma once

#include "split/placements/side.h"
#include "split/scheme/tiling.h"

typedef struct nq_backend nq_backend;

typedef struct {
  const nq_backend *backend; // that is to count it
  const nq_tiling *tiling;
  const nq_layer *layer;
  int fixed_parity; // of the rows
  nq_sets fixed_rows;
  int second_section; // the fixed row set at which it begins, or 0 if there is one section
  nq_sets columns[2];
  uint32_t level;   // of the even row sets
  bool folds;       // whether counts are reused: see fold.h
  bool is_read_out; // whether it needs room for nq_window_read

  // The rest is set when a task is cut into windows. The colour with the longer lists is loaded
  // into a store, where it serves several windows. Those windows must all lay out that colour's
  // matrix alike, so each has room for `stored_width` moving lists, the most that any of them has.
  int stored_colour, stored_width;
  size_t own_store_bytes; // of the window's scratch memory, if the store lies there; otherwise 0
} nq_shape;

// The moving lists that the colour's matrix has room for.
int nq_matrix_width(const nq_shape *shape, int colour);

// A section is a range of the fixed row sets that is loaded and filled together. A task in chains
// has two: the sets that have the first row, and the rest. When the moving row set is reversed,
// each colour can keep the counts of one section, and fills only the other.
typedef struct {
  int first, count;
} nq_section;

static inline int nq_sections(const nq_shape *shape) { return shape->second_section ? 2 : 1; }
nq_section nq_section_of(const nq_shape *shape, int index);

// The section that is not number `index`. It is empty if the shape has only one.
static inline nq_section nq_other_section(const nq_shape *shape, int index) {
  return nq_sections(shape) == 2 ? nq_section_of(shape, !index) : (nq_section){0, 0};
}

// When the moving row set changes from `earlier` to `next`, a row fold may show that the new counts
// of `row_set` equal the old counts of some fixed row set. Returns the index of that set, or -1 if
// there is none.
int nq_reusable_set(const nq_shape *shape, int colour, int row_set, uint16_t earlier,
                    uint16_t next);

// False if all the section's counts can be reused.
bool nq_needs_fill(const nq_shape *shape, int colour, nq_section section, uint16_t earlier,
                   uint16_t next);

// A task, with its even row sets in the order of its sections.
nq_task nq_task_in_sections(const nq_tiling *tiling, uint64_t number);

// The shape of a whole task, which may be too large for one window. The first function is for a
// count. The second is for an audit, so it fixes the rows of the other parity and uses no folds.
nq_shape nq_shape_of(const nq_backend *backend, const nq_tiling *tiling, const nq_task *task);
nq_shape nq_other_shape_of(const nq_backend *backend, const nq_tiling *tiling, const nq_task *task);

// The shape with its row sets copied to `rows`, so that it outlasts its task.
nq_shape nq_kept_shape(nq_shape shape, nq_set rows[NQ_MAX_TASK_SETS]);

bool nq_is_same_shape(const nq_shape *a, const nq_shape *b);

// The parity of a colour's columns on its fixed side. The moving side has the other.
static inline int nq_fixed_columns(const nq_shape *shape, int colour) {
  return shape->fixed_parity ^ colour;
}

// The colour whose fixed side has the columns of that parity.
static inline int nq_colour_that_fixes(const nq_shape *shape, int column_parity) {
  return shape->fixed_parity ^ column_parity;
}

nq_side nq_fixed_side(const nq_shape *shape, int colour);
nq_side nq_moving_side(const nq_shape *shape, int colour);
long nq_fixed_lists(const nq_shape *shape, int colour);
