// A load: the fixed placements of one colour in one section, listed, sorted and sliced. Once made
// it is only read, so any number of threads may join it at once.
#pragma once

#include "split/join/join.h"
#include "split/placements/lister.h"
#include "split/window/fold.h"

// There is a list for each of the row sets with each of the side's column sets, in that order.
typedef struct {
  const nq_backend *backend;
  nq_sets rows;
  nq_side side;
  int first_skipped, skipped; // column sets whose lists are left empty
  nq_side moving; // its columns are not to be relied on, since they differ from window to window
  nq_method method;

  // The blocks record where each list's counts lie, so every join with them must lay out its counts
  // by these three numbers.
  long first_list, matrix_stride, pending_stride;

  nq_blocks blocks;
  // The lists that fit in the blocks. Any others are loaded again for every fill, which is ten
  // times as slow.
  long lists_held;
} nq_load;

static inline long nq_lists_in(const nq_load *load) {
  return (long)load->rows.count * load->side.columns.count;
}

// Sets all of the load except its blocks. `columns` are the colour's fixed column sets, and
// `joined` is the most moving lists that a fill will have.
void nq_describe_load(nq_load *load, const nq_shape *shape, int colour, int section,
                      const nq_columns *columns, int joined);

// Fills the blocks with as many whole lists as fit. If the watch ends first, the blocks are unfit
// for use.
void nq_make_load(nq_load *load, nq_lister *lister, nq_worker *worker);

// How far the lists have been written. Set `list` at first, and leave the rest zero.
typedef struct {
  long list;
  bool has_rows, is_begun; // whether the lister has this list's rows, and has begun the list
} nq_load_cursor;

// For lists that did not fit in the load: fills other blocks with the placements that come next,
// even if that means stopping in the middle of a list.
void nq_load_more(const nq_load *load, nq_load_cursor *cursor, nq_blocks *blocks, nq_lister *lister,
                  nq_worker *worker);
