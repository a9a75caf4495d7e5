#include "split/window/cuts.h"

#include "split/window/layout.h"

#include <assert.h>

enum { FITS = -1 };

// The sparse join adds to the counts of a section's fixed lists in no order. Past this many lists,
// the pending counts would come from main memory, and the cores of a large machine would starve.
static bool has_too_many_lists(const nq_shape *shape, int colour) {
  enum { MOST_LISTS = 28000 };
  const int row_sets =
      NQ_MAX(shape->second_section, shape->fixed_rows.count - shape->second_section);
  return (long)row_sets * nq_fixed_side(shape, colour).columns.count > MOST_LISTS;
}

// The parity of the column sets to cut further, or FITS.
static int parity_to_cut(const nq_shape *shape, size_t scratch_bytes, size_t store_bytes) {
  // The sieve gains most from a long fixed side in a shared store. So that side may have this many
  // times the column sets of the other before it counts as the wider one.
  enum { SHARED_LEAD = 8 };
  int sets[2], width[2];
  // By parity: the scratch memory for the loads of the colour whose fixed side has those columns.
  size_t loads[2];
  for (int colour = 0; colour < 2; colour++) {
    const int parity = nq_fixed_columns(shape, colour);
    const bool is_shared = store_bytes && colour == shape->stored_colour;
    const size_t bytes = nq_load_bytes(shape, colour);
    sets[parity] = shape->columns[parity].count;
    width[parity] = is_shared ? sets[parity] / SHARED_LEAD : sets[parity];
    loads[parity] = is_shared ? 0 : bytes;
    if (has_too_many_lists(shape, colour)) return parity;
    if (is_shared && bytes > store_bytes && sets[parity] > 1) return parity;
  }
  const int wider = width[1] > width[0], heavier = loads[1] > loads[0];
  const size_t arrays = nq_array_bytes(shape, scratch_bytes);
  if (arrays > scratch_bytes / 8 * 7) return wider;
  if (arrays + loads[0] + loads[1] <= scratch_bytes) return FITS;
  if (sets[heavier] > 1) return store_bytes && arrays > loads[heavier] ? wider : heavier;
  // The heavier load does not fit even with a single column set. Cut the other side only as long as
  // that frees a useful amount of memory.
  return sets[!heavier] > 1 && 8 * loads[!heavier] > loads[heavier] ? !heavier : FITS;
}

static bool has_a_level_for_each(nq_sets sets, int parts) {
  for (int i = 0; i < parts; i++)
    if (!nq_column_part(sets, i, parts, true).count) return false;
  return true;
}

static int largest_part(nq_sets sets, int parts, bool whole_levels) {
  int largest = NQ_DIVIDE_UP(sets.count, parts);
  for (int i = 0; whole_levels && i < parts; i++)
    largest = NQ_MAX(largest, nq_column_part(sets, i, parts, true).count);
  return largest;
}

static size_t bytes_for_a_set(const nq_shape *shape, int colour) {
  return nq_load_bytes(shape, colour) / (size_t)nq_fixed_side(shape, colour).columns.count;
}

// Folds save over half of the work, so they are given up only if not even one level fits.
nq_windows nq_cut_into_windows(nq_shape whole, size_t scratch_bytes, size_t store_bytes) {
  nq_windows windows = {.whole = whole, .parts = {1, 1}, .folds = {whole.folds, whole.folds}};
  if (!whole.layer->can_have_solutions) return windows;
  nq_shape largest = whole;
  largest.stored_colour = bytes_for_a_set(&whole, 1) > bytes_for_a_set(&whole, 0);
  largest.own_store_bytes = store_bytes ? 0 : scratch_bytes; // at most, until the cuts are known
  for (;;) {
    largest.stored_width = nq_moving_side(&largest, largest.stored_colour).columns.count;
    const int parity = parity_to_cut(&largest, scratch_bytes, store_bytes);
    if (parity == FITS) break;
    const nq_sets sets = whole.columns[parity];
    const int before = windows.parts[parity];
    assert(before < sets.count);
    // In tiny memory there are thousands of parts, and trying every number of them would take
    // seconds, so the steps grow. But while the folds still apply we try every number, since there
    // may be only one that gives each part a single level.
    const int step = windows.folds[parity] ? 1 : 1 + before / 32;
    const int parts = windows.parts[parity] = NQ_MIN(before + step, sets.count);
    windows.folds[parity] = whole.folds && has_a_level_for_each(sets, parts);
    largest.folds = windows.folds[0] && windows.folds[1];
    largest.columns[parity].count = largest_part(sets, parts, windows.folds[parity]);
  }
  windows.count = windows.parts[0] * windows.parts[1];
  windows.whole.stored_colour = largest.stored_colour;
  windows.whole.stored_width = largest.stored_width;
  if (!store_bytes) windows.whole.own_store_bytes = nq_own_store_bytes(&largest, scratch_bytes);
  return windows;
}

// The parity of the columns that change within a stage.
static int parity_in_stage(const nq_windows *windows) {
  return !nq_fixed_columns(&windows->whole, windows->whole.stored_colour);
}

int nq_windows_in_stage(const nq_windows *windows) {
  return windows->parts[parity_in_stage(windows)];
}

nq_shape nq_window_shape(const nq_windows *windows, int index) {
  assert(index < windows->count);
  const int in_stage = nq_windows_in_stage(windows);
  nq_shape shape = windows->whole;
  for (int parity = 0; parity < 2; parity++) {
    const int part = parity == parity_in_stage(windows) ? index % in_stage : index / in_stage;
    shape.columns[parity] =
        nq_column_part(shape.columns[parity], part, windows->parts[parity], windows->folds[parity]);
    shape.folds &= windows->folds[parity];
  }
  return shape;
}
