#include "split/fold.h"

#include "util/bits.h"

#include <string.h>

int nq_half_kept_by_fold(uint16_t members, int width, int parity) {
  const bool first_colour_has_edge = members & nq_edge_line(width, parity);
  return first_colour_has_edge ? 1 : 0;
}

// The set itself, unless it can share counts with its fold in the half where it moves.
static uint16_t partner_of(nq_set set, int width, int parity) {
  const bool shares = width && nq_half_kept_by_fold(set.members, width, parity) == !parity;
  return shares ? nq_folded(set.members, width, parity) : set.members;
}

static void append(nq_columns *columns, nq_set set) {
  columns->index_of[set.members] = (uint16_t)columns->count;
  columns->set[columns->count++] = set;
}

void nq_order_columns(nq_columns *columns, nq_sets sets, int first_tied, int width, int parity) {
  const nq_set *const tied = sets.set + first_tied;
  columns->width = width;
  columns->count = 0;
  for (const nq_set *set = tied; set < sets.set + sets.count; set++) append(columns, *set);
  columns->tied = columns->count;
  for (const nq_set *set = sets.set; set < tied; set++)
    if (set->members < partner_of(*set, width, parity)) append(columns, *set);
  columns->images = columns->count - columns->tied;
  for (const nq_set *set = sets.set; set < tied; set++)
    if (set->members == partner_of(*set, width, parity)) append(columns, *set);
  for (int i = 0; i < columns->images; i++) {
    const nq_set source = columns->set[columns->tied + i];
    append(columns, nq_set_of(partner_of(source, width, parity), width, source.level));
  }
}

void nq_unfold(nq_matrix *matrix, const nq_columns *fixed, const nq_columns *moving) {
  const size_t bytes = (size_t)moving->images * sizeof *matrix->low;
  if (!bytes) return;
  for (int i = 0; i < fixed->count; i++) {
    const int reversal = fixed->index_of[nq_reversed(fixed->set[i].members, fixed->width)];
    for (long unit = 0; unit < matrix->rows; unit += fixed->count) {
      const long to = (unit + i) * matrix->stride + moving->count - moving->images;
      const long from = (unit + reversal) * matrix->stride + moving->tied;
      memcpy(matrix->low + to, matrix->low + from, bytes);
      if (matrix->carried) memcpy(matrix->high + to, matrix->high + from, bytes);
    }
  }
}
