// Folds, which let an empty board of even size reuse counts. They change no task's count.
//
// A fold reverses the order of the rows, or of the columns, except for one line at an edge. Each
// line keeps its parity, so the queens keep their colour. A colour with no queen in the edge line
// is merely reflected, so it has the same count in the cell that results. In that cell the set of
// the edge's parity is folded, and the other set is reversed. Both keep their necklace, and so
// their level.
#pragma once

#include "split/window/shape.h"

// ---- Rows: a matrix keeps counts from one odd row set to the next ----

// True if the colour has the same counts for (a, b) as for (*earlier_a, earlier_b).
bool nq_rows_fold(int width, int colour, uint16_t a, uint16_t b, uint16_t earlier_b,
                  uint16_t *earlier_a);

// ---- Columns: a matrix copies some of its counts from others ----

// The column sets of one parity, in the order of a window's matrices:
//
//   | tied | copied from | the rest | skipped | copied to |
//
// The tied sets have the level of a, so their weight differs from that of the other sets. Every set
// is on the moving side of one colour, and on the fixed side of the other. The first of those
// colours does not join the "copied to" sets, which are the folds of the "copied from" sets, in the
// same order. The other colour does not load the "skipped" sets.
typedef struct {
  nq_set *set;
  uint16_t *reversal, *fold; // the index of each set's reversal and fold, if the window folds
  int count, tied, skipped, copied;
  uint16_t index_of[1 << NQ_MAX_WIDTH]; // by members
} nq_columns;

// If the shape folds, its sets must be whole levels, and its fixed rows the even ones.
void nq_order_columns(nq_columns *columns, const nq_shape *shape, int parity);

// The number of moving lists that are joined. It equals nq_first_copied, but the columns need not
// have been put in order.
int nq_joined_lists(const nq_shape *shape, int parity);

static inline int nq_first_copied(const nq_columns *columns) {
  return columns->count - columns->copied;
}

static inline int nq_first_skipped(const nq_columns *columns) {
  return nq_first_copied(columns) - columns->skipped;
}

static inline bool nq_is_skipped(const nq_columns *columns, int index) {
  return index >= nq_first_skipped(columns) && index < nq_first_copied(columns);
}

// True if a fixed and a moving set, given by their indices, get their count from a join.
static inline bool nq_pair_is_joined(const nq_columns *fixed, const nq_columns *moving,
                                     int in_fixed, int in_moving) {
  return !nq_is_skipped(fixed, in_fixed) && in_moving < nq_first_copied(moving);
}

// Changes the indices of a fixed and a moving set to those of a pair that has the same count and is
// joined.
void nq_find_joined_pair(const nq_columns *fixed, const nq_columns *moving, int *in_fixed,
                         int *in_moving);
