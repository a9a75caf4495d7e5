#include "split/window/fold.h"

#include "util/bits.h"

#include <assert.h>

// The colour that the fold of this set merely reflects: the one without the edge line.
static int colour_kept_by_fold(uint16_t members, int width, int parity) {
  const bool first_colour_has_edge = members & nq_edge_line(width, parity);
  return first_colour_has_edge ? 1 : 0;
}

// ---- Rows ----

bool nq_rows_fold(int width, int colour, uint16_t a, uint16_t b, uint16_t earlier_b,
                  uint16_t *earlier_a) {
  if (b == nq_folded(earlier_b, width, NQ_ODD)) { // the last row stays
    *earlier_a = (uint16_t)nq_reversed(a, width);
    return colour_kept_by_fold(b, width, NQ_ODD) == colour;
  }
  *earlier_a = nq_folded(a, width, NQ_EVEN); // the first row stays
  return b == nq_reversed(earlier_b, width) && colour_kept_by_fold(a, width, NQ_EVEN) == colour;
}

// ---- Columns ----

typedef enum { COPIED_FROM, JOINED, SKIPPED, COPIED_TO } role;

// A set and its fold have the same counts in one colour, so that colour leaves out the larger of
// the two. The larger set is COPIED_TO if it is on that colour's moving side, and SKIPPED if it is
// on the fixed side. The even rows are fixed, so the even columns are on the second colour's moving
// side, and the odd columns on the first colour's.
static role role_of(nq_set set, int width, int parity) {
  const uint16_t fold = nq_folded(set.members, width, parity);
  const int moving_in = parity == NQ_EVEN ? 1 : 0;
  if (fold == set.members) return JOINED;
  if (colour_kept_by_fold(set.members, width, parity) == moving_in)
    return set.members < fold ? COPIED_FROM : COPIED_TO;
  return set.members < fold ? JOINED : SKIPPED;
}

static void append(nq_columns *columns, nq_set set) {
  columns->index_of[set.members] = (uint16_t)columns->count;
  columns->set[columns->count++] = set;
}

// Returns how many have that role.
static int append_role(nq_columns *columns, nq_sets sets, role role, int width, int parity) {
  const int before = columns->count;
  for (int i = 0; i < sets.count; i++)
    if (role_of(sets.set[i], width, parity) == role) append(columns, sets.set[i]);
  return columns->count - before;
}

static uint16_t index_of(const nq_columns *columns, uint32_t members) {
  const uint16_t index = columns->index_of[members];
  assert(index < columns->count && columns->set[index].members == members); // levels are whole
  return index;
}

static void append_folded(nq_columns *columns, nq_sets sets, int width, int parity) {
  columns->copied = append_role(columns, sets, COPIED_FROM, width, parity);
  append_role(columns, sets, JOINED, width, parity);
  columns->skipped = append_role(columns, sets, SKIPPED, width, parity);
  assert(columns->count + columns->copied == columns->tied + sets.count);
  for (int i = 0; i < columns->copied; i++) {
    const nq_set from = columns->set[columns->tied + i];
    append(columns, nq_set_of(nq_folded(from.members, width, parity), width, from.level));
  }
  for (int i = 0; i < columns->count; i++) {
    columns->reversal[i] = index_of(columns, nq_reversed(columns->set[i].members, width));
    columns->fold[i] = index_of(columns, nq_folded(columns->set[i].members, width, parity));
  }
}

static nq_sets untied_sets(const nq_shape *shape, int parity) {
  const nq_sets sets = shape->columns[parity];
  const bool can_tie = parity == NQ_ODD && shape->tiling->symmetry.d_is_rival;
  return (nq_sets){sets.set, can_tie ? nq_sets_below(sets, shape->level) : sets.count};
}

int nq_joined_lists(const nq_shape *shape, int parity) {
  const nq_sets untied = untied_sets(shape, parity);
  const int width = shape->tiling->lattice[0][0].n / 2;
  int joined = shape->columns[parity].count;
  for (int i = 0; shape->folds && i < untied.count; i++)
    joined -= role_of(untied.set[i], width, parity) == COPIED_TO;
  return joined;
}

void nq_order_columns(nq_columns *columns, const nq_shape *shape, int parity) {
  const nq_sets sets = shape->columns[parity], untied = untied_sets(shape, parity);
  columns->count = columns->skipped = columns->copied = 0;
  columns->tied = sets.count - untied.count;
  for (int i = untied.count; i < sets.count; i++) append(columns, sets.set[i]);
  if (shape->folds)
    append_folded(columns, untied, shape->tiling->lattice[0][0].n / 2, parity);
  else
    for (int i = 0; i < untied.count; i++) append(columns, sets.set[i]);
}

// Folding the set that was left out gives a set that is joined, but it also reverses the other set,
// which may then be left out in its turn. So the two folds alternate, and every two of them rotate
// the sets by one place. That soon brings one of the colour's queens to an edge, where no fold
// applies.
void nq_find_joined_pair(const nq_columns *fixed, const nq_columns *moving, int *in_fixed,
                         int *in_moving) {
  for (int folds = 0; folds <= 2 * NQ_MAX_WIDTH; folds++) {
    if (nq_pair_is_joined(fixed, moving, *in_fixed, *in_moving)) return;
    const bool is_skipped = nq_is_skipped(fixed, *in_fixed);
    *in_fixed = (is_skipped ? fixed->fold : fixed->reversal)[*in_fixed];
    *in_moving = (is_skipped ? moving->reversal : moving->fold)[*in_moving];
  }
  assert(!"the folds go round in a circle");
}
