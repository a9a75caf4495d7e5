// Folds, which let an empty board of even size reuse counts. They change no task's count.
//
// A fold reverses the order of the rows, or of the columns, but for one at the edge. Each line
// keeps its parity, so the queens keep their colour. A colour with no queen in the edge line is
// merely reflected, so it has the same count in the cell that results. In that cell the set of the
// edge's parity is folded, and the other set is reversed. Both keep their necklace, and so their
// level.
//
// Folding the rows lets one matrix serve two odd row sets: see nq_task. Folding the columns lets a
// matrix copy the counts of some moving lists from others.
#pragma once

#include "split/scheme/sets.h"

// The colour that the fold of this set merely reflects: the one without the edge line.
int nq_colour_kept_by_fold(uint16_t members, int width, int parity);

// The column sets of one parity, in the order of a window's matrices:
//
//   | tied | copied from | the rest | copied to |
//
// The tied sets have the level of a, and so another weight than all the others. The last `copied`
// sets are the folds of the `copied` sets that follow the tied ones. They need not be joined in the
// colour for which these sets are on the moving side.
typedef struct {
  nq_set *set;
  int count, tied, copied;
  int width;
  uint16_t index_of[1 << NQ_MAX_WIDTH]; // by members
} nq_columns;

// The last `tied` of the sets are the tied ones. With `folds`, the sets must be whole levels, and
// the fixed rows must be the even ones.
void nq_order_columns(nq_columns *columns, nq_sets sets, int tied, bool folds, int width,
                      int parity);

// A copied count comes from the fixed list whose column set has this index.
int nq_index_of_reversal(const nq_columns *columns, int index);

// Whether a range of column sets can be cut into that many parts and still be folded.
bool nq_parts_can_fold(nq_sets sets, int parts);

// One of those parts, and the most sets that any of them has. With `folds` they are whole levels.
nq_sets nq_column_part(nq_sets sets, int index, int parts, bool folds);
int nq_largest_column_part(nq_sets sets, int parts, bool folds);
