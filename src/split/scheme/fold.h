// Folds, which let an empty board of even size reuse counts. They change no task's count.
//
// A fold reverses the order of the rows, or of the columns, but for one at an edge. Each line keeps
// its parity, so the queens keep their colour. A colour with no queen in the edge line is merely
// reflected, so it has the same count in the cell that results. In that cell the set of the edge's
// parity is folded, and the other set is reversed. Both keep their necklace, and so their level.
#pragma once

#include "split/scheme/sets.h"

// The colour that the fold of this set merely reflects: the one without the edge line.
int nq_colour_kept_by_fold(uint16_t members, int width, int parity);

// ---- Rows: a matrix keeps counts from one odd row set to the next ----

// True if the colour has the same counts for (a, b) as for (*earlier_a, earlier_b).
bool nq_rows_fold(int width, int colour, uint16_t a, uint16_t b, uint16_t earlier_b,
                  uint16_t *earlier_a);

// Reorders whole levels of sets into chains, in which each set is by turns the fold and the
// reversal of the one before. With `up_to_complement`, a set is dropped if its complement came
// earlier. Returns how many are left.
int nq_chain_sets(nq_set *sets, int count, int width, int parity, bool up_to_complement);

// ---- Columns: a matrix copies some of its counts from others ----

// The column sets of one parity, in the order of a window's matrices:
//
//   | tied | copied from | the rest | skipped | copied to |
//
// The tied sets have the level of a, and so another weight than all the others. These sets are on
// the moving side of one colour, which does not join the last `copied` of them. Those are the folds
// of the `copied` sets that follow the tied ones. They are on the fixed side of the other colour,
// which does not load the `skipped` ones.
typedef struct {
  nq_set *set;
  uint16_t *reversal, *fold; // the index of each set's, if the window folds
  int count, tied, skipped, copied;
  uint16_t index_of[1 << NQ_MAX_WIDTH]; // by members
} nq_columns;

// The last `tied` of the sets are the tied ones. With `folds`, the sets must be whole levels, and
// the fixed rows must be the even ones.
void nq_order_columns(nq_columns *columns, nq_sets sets, int tied, bool folds, int width,
                      int parity);

static inline int nq_first_copied(const nq_columns *columns) {
  return columns->count - columns->copied;
}

static inline int nq_first_skipped(const nq_columns *columns) {
  return nq_first_copied(columns) - columns->skipped;
}

// Moves a fixed and a moving set's indices to those of a pair that is joined, and has the same
// count.
void nq_find_joined_pair(const nq_columns *fixed, const nq_columns *moving, int *in_fixed,
                         int *in_moving);

// One of the nearly equal parts of a range of column sets, and the most sets that any of them has.
// With `folds`, each cut moves back to the start of its level.
nq_sets nq_column_part(nq_sets sets, int index, int parts, bool folds);
int nq_largest_column_part(nq_sets sets, int parts, bool folds);

// False if that would leave a part empty.
bool nq_parts_can_fold(nq_sets sets, int parts);
