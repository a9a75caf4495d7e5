#include "split/scheme/fold.h"

#include "util/bits.h"

#include <assert.h>

int nq_colour_kept_by_fold(uint16_t members, int width, int parity) {
  const bool first_colour_has_edge = members & nq_edge_line(width, parity);
  return first_colour_has_edge ? 1 : 0;
}

// ---- The order of the column sets ----

// The set's fold if the two can share counts, and otherwise the set itself. With the even rows
// fixed, the even columns are on the moving side of the second colour, and the odd ones of the
// first.
static uint16_t partner_of(nq_set set, bool folds, int width, int parity) {
  const int moving_in = parity == NQ_EVEN ? 1 : 0;
  const bool shares = folds && nq_colour_kept_by_fold(set.members, width, parity) == moving_in;
  return shares ? nq_folded(set.members, width, parity) : set.members;
}

static void append(nq_columns *columns, nq_set set) {
  columns->index_of[set.members] = (uint16_t)columns->count;
  columns->set[columns->count++] = set;
}

void nq_order_columns(nq_columns *columns, nq_sets sets, int tied, bool folds, int width,
                      int parity) {
  const nq_set *const end = sets.set + sets.count, *const first_tied = end - tied;
  columns->width = width;
  columns->count = 0;
  columns->tied = tied;
  for (const nq_set *set = first_tied; set < end; set++) append(columns, *set);
  for (const nq_set *set = sets.set; set < first_tied; set++)
    if (set->members < partner_of(*set, folds, width, parity)) append(columns, *set);
  columns->copied = columns->count - tied;
  for (const nq_set *set = sets.set; set < first_tied; set++)
    if (set->members == partner_of(*set, folds, width, parity)) append(columns, *set);
  assert(columns->count + columns->copied == sets.count); // else some level was not whole
  for (int i = 0; i < columns->copied; i++) {
    const nq_set from = columns->set[tied + i];
    append(columns, nq_set_of(partner_of(from, folds, width, parity), width, from.level));
  }
}

int nq_index_of_reversal(const nq_columns *columns, int index) {
  const uint32_t reversal = nq_reversed(columns->set[index].members, columns->width);
  const int found = columns->index_of[reversal];
  assert(found < columns->count && columns->set[found].members == reversal);
  return found;
}

// ---- Parts ----

// A cut must then move back to the start of a level, which can add a level to a part. That is worth
// the memory only if it is at most a quarter of the part.
bool nq_parts_can_fold(nq_sets sets, int parts) {
  return parts == 1 || sets.count / parts >= 4 * NQ_LARGEST_LEVEL;
}

static const nq_set *start_of_level(nq_sets sets, const nq_set *set) {
  return set < sets.set + sets.count ? sets.set + nq_sets_below(sets, set->level) : set;
}

nq_sets nq_column_part(nq_sets sets, int index, int parts, bool folds) {
  const nq_sets part = nq_part_of(sets, index, parts);
  if (!folds) return part;
  const nq_set *const first = start_of_level(sets, part.set);
  return (nq_sets){first, (int)(start_of_level(sets, part.set + part.count) - first)};
}

int nq_largest_column_part(nq_sets sets, int parts, bool folds) {
  return NQ_DIVIDE_UP(sets.count, parts) + (folds && parts > 1 ? NQ_LARGEST_LEVEL : 0);
}
