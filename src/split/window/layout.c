#include "split/window/layout.h"

#include "core/run/poison.h"

#include <assert.h>

// ---- Placing the arrays ----

typedef struct {
  char *base; // NULL to measure without placing
  size_t used;
} arena;

static void *take(arena *arena, size_t bytes) {
  const size_t with_gap = (NQ_DIVIDE_UP(bytes, NQ_CACHE_LINE) + 1) * NQ_CACHE_LINE;
  char *start = arena->base ? arena->base + arena->used : NULL;
  if (start) nq_poison(start + bytes, with_gap - bytes);
  arena->used += with_gap;
  return start;
}

// A slab must be long enough to pay for filling each block's tables. A sixteenth of the memory, for
// it and its survivors, is.
static long slab_words(size_t scratch_bytes) {
  return (long)(scratch_bytes / 16 / ((1 + NQ_SURVIVORS_PER_WORD) * sizeof(uint64_t)));
}

static size_t pending_bytes(const nq_shape *shape, int colour) {
  const long stride = nq_pending_stride(nq_moving_side(shape, colour).columns.count);
  return (size_t)(nq_fixed_lists(shape, colour) * stride);
}

// At most half of the fixed column sets are skipped.
static size_t skipped_counts(const nq_shape *shape, int colour) {
  const size_t skipped = shape->folds ? (size_t)nq_fixed_side(shape, colour).columns.count / 2 : 0;
  return skipped * (size_t)nq_moving_side(shape, colour).columns.count;
}

// Places everything but the blocks, which share what is left. `window` is NULL to measure.
static void place_arrays(arena *arena, const nq_shape *shape, size_t scratch_bytes,
                         nq_window *window) {
  enum { VECTOR = 8 }; // kernels read and write this many words past the last placement
  const size_t words = (size_t)slab_words(scratch_bytes);
  take(arena, sizeof *window);
  uint64_t *slab = take(arena, (words + NQ_LISTER_SLACK + VECTOR) * sizeof *slab);
  uint64_t *survivors = take(arena, (NQ_SURVIVORS_PER_WORD * words + VECTOR) * sizeof *survivors);
  nq_u128 *sums = take(arena, (size_t)shape->columns[NQ_EVEN].count * sizeof *sums);
  uint8_t *pending = take(arena, NQ_MAX(pending_bytes(shape, 0), pending_bytes(shape, 1)));
  for (int parity = 0; parity < 2; parity++) {
    nq_set *sets = take(arena, (size_t)shape->columns[parity].count * sizeof *sets);
    uint16_t *reversal = take(arena, (size_t)shape->columns[parity].count * sizeof *reversal);
    uint16_t *fold = take(arena, (size_t)shape->columns[parity].count * sizeof *fold);
    if (!window) continue;
    window->columns[parity].set = sets;
    window->columns[parity].reversal = reversal;
    window->columns[parity].fold = fold;
  }
  for (int colour = 0; colour < 2; colour++) {
    nq_matrix matrix =
        nq_matrix_of(nq_fixed_lists(shape, colour), nq_moving_side(shape, colour).columns.count);
    matrix.low = take(arena, nq_digit_bytes(&matrix));
    matrix.high = take(arena, nq_digit_bytes(&matrix));
    uint32_t *skipped_from = take(arena, skipped_counts(shape, colour) * sizeof *skipped_from);
    if (!window) continue;
    nq_colour *own = &window->colour[colour];
    own->matrix = matrix;
    own->skipped_from = skipped_from;
    own->filler[0].pending.count = own->filler[1].pending.count = pending;
  }
  if (!window) return;
  window->buffers.slab = slab;
  window->buffers.survivors = survivors;
  window->buffers.slab_words = (long)words;
  window->sums = sums;
}

// The fixed column sets whose lists are loaded. A window may hold the tied level, which is not
// folded.
static double loaded_sets(const nq_shape *shape, const nq_side *fixed) {
  const int folded = shape->folds ? NQ_MAX(fixed->columns.count - NQ_LARGEST_LEVEL, 0) : 0;
  return fixed->columns.count - folded * (1 - nq_share_of_lists(shape->tiling, fixed->queens));
}

// A filler copes with more placements than this, but ten times as slowly: it reloads for every
// fill.
static long blocks_wanted(const nq_shape *shape, int colour, int index) {
  const double MARGIN = 1.25; // the model's largest shortfall, in samples from N = 22 to 30
  const nq_section section = nq_section_of(shape, index);
  const nq_side fixed = nq_fixed_side(shape, colour);
  const nq_sets rows = {shape->fixed_rows.set + section.first, section.count};
  const double per_list = MARGIN * nq_list_length(&fixed, rows) + NQ_BUNDLE;
  return (long)(per_list * section.count * loaded_sets(shape, &fixed)) / NQ_BLOCK + 2;
}

static long blocks_for_colour(const nq_shape *shape, int colour) {
  long blocks = 0;
  for (int section = 0; section < nq_sections(shape); section++)
    blocks += blocks_wanted(shape, colour, section);
  return blocks;
}

// Each filler gets one block, and a share of the rest. One more block's bytes go to the gaps.
static void place_blocks(arena *arena, size_t scratch_bytes, nq_window *window) {
  const nq_shape *shape = &window->shape;
  const long fillers = 2L * nq_sections(shape);
  assert(arena->used + (size_t)(fillers + 1) * NQ_BLOCK_BYTES <= scratch_bytes);
  const long rest = (long)((scratch_bytes - arena->used) / NQ_BLOCK_BYTES) - fillers - 1;
  const long wanted = blocks_for_colour(shape, 0) + blocks_for_colour(shape, 1);
  for (int i = 0; i < fillers; i++) {
    nq_blocks *blocks = &window->colour[i % 2].filler[i / 2].blocks;
    const long own = blocks_wanted(shape, i % 2, i / 2);
    // Room that is not used would only scatter the arrays over more pages.
    blocks->capacity = 1 + NQ_MIN(rest * own / wanted, 4 * own);
    const size_t capacity = (size_t)blocks->capacity;
    blocks->diagonals = take(arena, capacity * NQ_BLOCK * sizeof *blocks->diagonals);
    blocks->counts_at = take(arena, capacity * NQ_BLOCK * sizeof *blocks->counts_at);
    blocks->shared = take(arena, capacity * sizeof *blocks->shared);
  }
}

void nq_lay_out(nq_window *window, nq_worker *worker) {
  arena arena = {.base = (char *)window};
  nq_unpoison(window, worker->poisoned_bytes);
  place_arrays(&arena, &window->shape, worker->scratch_bytes, window);
  place_blocks(&arena, worker->scratch_bytes, window);
  assert(arena.used <= worker->scratch_bytes);
  worker->poisoned_bytes = arena.used;
}

// ---- Cutting a shape into windows ----

// The sparse join adds to the counts of a section's fixed lists in no order. Past this many lists,
// the pending counts would come from main memory, and the cores of a large machine would starve.
static bool has_too_many_lists(const nq_shape *shape, int colour) {
  enum { MOST_LISTS = 28000 };
  const int row_sets =
      NQ_MAX(shape->second_section, shape->fixed_rows.count - shape->second_section);
  return (long)row_sets * nq_fixed_side(shape, colour).columns.count > MOST_LISTS;
}

// The parity of the column sets to cut further, or -1 if the shape fits.
static int parity_to_cut(const nq_shape *shape, size_t scratch_bytes) {
  int sets[2];
  long blocks[2]; // of the colour whose fixed side has that parity
  for (int colour = 0; colour < 2; colour++) {
    const int parity = nq_fixed_columns(shape, colour);
    if (has_too_many_lists(shape, colour)) return parity;
    sets[parity] = shape->columns[parity].count;
    blocks[parity] = blocks_for_colour(shape, colour);
  }
  const int wider = sets[1] > sets[0], heavier = blocks[1] > blocks[0];
  arena arena = {0};
  place_arrays(&arena, shape, scratch_bytes, NULL);
  if (arena.used > scratch_bytes / 8 * 7) return wider;
  if (arena.used + (size_t)(blocks[0] + blocks[1]) * NQ_BLOCK_BYTES <= scratch_bytes) return -1;
  if (sets[heavier] > 1) return heavier;
  // One column set is too much already. Cut the others only while that frees a useful amount.
  return sets[!heavier] > 1 && 8 * blocks[!heavier] > blocks[heavier] ? !heavier : -1;
}

// Folds save over half of the work, so they are given up only if not even one level fits.
nq_windows nq_cut_into_windows(nq_shape whole, size_t scratch_bytes) {
  nq_windows windows = {.whole = whole, .parts = {1, 1}, .folds = {whole.folds, whole.folds}};
  if (!whole.layer->can_have_solutions) return windows;
  nq_shape largest = whole;
  for (int parity; (parity = parity_to_cut(&largest, scratch_bytes)) >= 0;) {
    const nq_sets sets = whole.columns[parity];
    const int parts = ++windows.parts[parity];
    assert(parts <= sets.count);
    windows.folds[parity] = whole.folds && nq_parts_can_fold(sets, parts);
    largest.folds = windows.folds[0] && windows.folds[1];
    largest.columns[parity].count = nq_largest_column_part(sets, parts, windows.folds[parity]);
  }
  windows.count = windows.parts[0] * windows.parts[1];
  return windows;
}

nq_shape nq_window_shape(const nq_windows *windows, int index) {
  assert(index < windows->count);
  nq_shape shape = windows->whole;
  for (int parity = 0; parity < 2; index /= windows->parts[parity++]) {
    const int parts = windows->parts[parity];
    const bool folds = windows->folds[parity];
    shape.columns[parity] = nq_column_part(shape.columns[parity], index % parts, parts, folds);
    shape.folds &= folds;
  }
  return shape;
}
