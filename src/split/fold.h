// Folds, which let an empty board of even size reuse counts.
//
// A fold reverses the order of the rows, or of the columns, but for one at the edge. Each keeps its
// parity, so the queens keep their colour. A colour with no queen in the edge line is merely
// reflected, so it has the same count in the cell that results. In that cell the set of the edge's
// parity is folded, and the other set is reversed. Both keep their necklace, and so their level.
//
// The row fold lets one matrix serve two units: see task.c. The column folds, here, let a matrix
// copy some of its columns.
#pragma once

#include "split/lattice.h"
#include "split/matrix.h"
#include "split/sets.h"

// The colour that the fold of this set merely reflects, as the half that holds it.
int nq_half_kept_by_fold(uint16_t members, int width, int parity);

// A window's column sets of one parity, in the order of its matrices:
//
//   | tied | sources | the rest | images |
//
// Each image is the fold of a source. The half in which these sets move need not join the images.
typedef struct {
  nq_set *set;
  int count, tied, images;
  int width;
  uint16_t index_of[1 << NQ_MAX_WIDTH]; // by members
} nq_columns;

// The sets from `first_tied` on are the tied ones. `width` is 0 if the window does not fold, and
// otherwise the sets must be whole levels.
void nq_order_columns(nq_columns *columns, nq_sets sets, int first_tied, int width, int parity);

// Copies the images' counts from their sources', in the rows of the reversed fixed sets.
void nq_unfold(nq_matrix *matrix, const nq_columns *fixed, const nq_columns *moving);
