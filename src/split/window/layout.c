#include "split/window/layout.h"

#include "core/run/poison.h"
#include "split/window/time_model.h"

#include <assert.h>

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

static nq_blocks take_blocks(arena *arena, long capacity) {
  nq_blocks blocks = {.capacity = capacity};
  blocks.diagonals = take(arena, (size_t)capacity * NQ_BLOCK * sizeof *blocks.diagonals);
  blocks.counts_at = take(arena, (size_t)capacity * NQ_BLOCK * sizeof *blocks.counts_at);
  blocks.shared = take(arena, (size_t)capacity * sizeof *blocks.shared);
  return blocks;
}

// `columns` is NULL to measure.
static void place_columns(arena *arena, nq_sets sets, nq_columns *columns) {
  nq_set *set = take(arena, (size_t)sets.count * sizeof *set);
  uint16_t *reversal = take(arena, (size_t)sets.count * sizeof *reversal);
  uint16_t *fold = take(arena, (size_t)sets.count * sizeof *fold);
  if (!columns) return;
  columns->set = set;
  columns->reversal = reversal;
  columns->fold = fold;
}

// ---- All but the loads ----

// Each block fills its tables again for every slab, so short slabs are slow. The slab and its
// survivors get a sixteenth of the scratch memory. If the large load lies elsewhere they get up to
// a quarter, but no more than a whole slab of the moving lists needs.
static long slab_words(const nq_shape *shape, size_t scratch_bytes) {
  const double MARGIN = 1.1;
  const long all = (long)(scratch_bytes / ((1 + NQ_SURVIVORS_PER_WORD) * sizeof(uint64_t)));
  long words = all / 16;
  for (int colour = 0; colour < 2; colour++) {
    if (!nq_is_shared(shape, colour)) continue;
    const nq_side moving = nq_moving_side(shape, colour);
    const long whole_slab = (long)(MARGIN * NQ_SLAB_LISTS * nq_mean_list_length(&moving));
    words = NQ_MAX(words, NQ_MIN(whole_slab, all / 4));
  }
  return words;
}

static size_t pending_bytes(const nq_shape *shape, int colour) {
  return (size_t)(nq_fixed_lists(shape, colour) *
                  nq_pending_stride(nq_matrix_width(shape, colour)));
}

// At most half of the fixed column sets are skipped.
static size_t skipped_counts(const nq_shape *shape, int colour) {
  const size_t skipped = shape->folds ? (size_t)nq_fixed_side(shape, colour).columns.count / 2 : 0;
  return skipped * (size_t)nq_moving_side(shape, colour).columns.count;
}

// `window` is NULL to measure.
static void place_arrays(arena *arena, const nq_shape *shape, size_t scratch_bytes,
                         nq_window *window) {
  enum { VECTOR = 8 }; // kernels read and write this many words past the last placement
  const size_t words = (size_t)slab_words(shape, scratch_bytes);
  take(arena, sizeof *window);
  uint64_t *slab = take(arena, (words + NQ_LISTER_SLACK + VECTOR) * sizeof *slab);
  uint64_t *survivors = take(arena, (NQ_SURVIVORS_PER_WORD * words + VECTOR) * sizeof *survivors);
  nq_u128 *sums = take(arena, (size_t)shape->columns[NQ_EVEN].count * sizeof *sums);
  uint8_t *pending = take(arena, NQ_MAX(pending_bytes(shape, 0), pending_bytes(shape, 1)));
  const nq_blocks spare = take_blocks(arena, (long)(scratch_bytes / 64 / NQ_BLOCK_BYTES));
  for (int parity = 0; parity < 2; parity++)
    place_columns(arena, shape->columns[parity], window ? &window->columns[parity] : NULL);
  for (int colour = 0; colour < 2; colour++) {
    nq_matrix matrix = nq_matrix_of(nq_fixed_lists(shape, colour), nq_matrix_width(shape, colour));
    matrix.low = take(arena, nq_digit_bytes(&matrix));
    matrix.high = take(arena, nq_digit_bytes(&matrix));
    uint32_t *skipped_from = take(arena, skipped_counts(shape, colour) * sizeof *skipped_from);
    if (!window) continue;
    window->colour[colour].matrix = matrix;
    window->colour[colour].skipped_from = skipped_from;
  }
  if (!window) return;
  window->buffers.slab = slab;
  window->buffers.survivors = survivors;
  window->buffers.slab_words = (long)words;
  window->buffers.pending = pending;
  window->buffers.spare = spare;
  window->sums = sums;
}

size_t nq_array_bytes(const nq_shape *shape, size_t scratch_bytes) {
  arena arena = {0};
  place_arrays(&arena, shape, scratch_bytes, NULL);
  return arena.used;
}

// ---- The loads, which share what is left ----

// The fixed column sets whose lists are loaded. A window may hold the tied level, which is not
// folded.
static double loaded_sets(const nq_shape *shape, const nq_side *fixed) {
  const int folded = shape->folds ? NQ_MAX(fixed->columns.count - NQ_LARGEST_LEVEL, 0) : 0;
  return fixed->columns.count - folded * (1 - nq_share_of_lists(shape->tiling, fixed->queens));
}

static long blocks_wanted(const nq_shape *shape, int colour, int index) {
  const double MARGIN = 1.25; // the model's largest shortfall, in samples from N = 22 to 30
  const nq_section section = nq_section_of(shape, index);
  const nq_side fixed = nq_fixed_side(shape, colour);
  const nq_sets rows = {shape->fixed_rows.set + section.first, section.count};
  const double per_list = MARGIN * nq_list_length(&fixed, rows) + NQ_BUNDLE;
  return (long)(per_list * section.count * loaded_sets(shape, &fixed)) / NQ_BLOCK + 2;
}

size_t nq_load_bytes(const nq_shape *shape, int colour) {
  long blocks = 0;
  for (int section = 0; section < nq_sections(shape); section++)
    blocks += blocks_wanted(shape, colour, section);
  return (size_t)blocks * NQ_BLOCK_BYTES;
}

// `loads` has each colour's sections, or NULL for a colour that lies elsewhere. Each section gets
// one block, and a share of the rest. One more block's bytes go to the gaps.
static void place_loads(arena *arena, size_t bytes, const nq_shape *shape,
                        nq_load *const loads[2]) {
  const int sections = nq_sections(shape);
  long wanted[2][2] = {0}, all_wanted = 0;
  for (int colour = 0; colour < 2; colour++)
    for (int i = 0; loads[colour] && i < sections; i++)
      all_wanted += wanted[colour][i] = blocks_wanted(shape, colour, i);
  const long rest = ((long)bytes - (long)arena->used) / NQ_BLOCK_BYTES - 2L * sections - 1;
  assert(rest >= 0 && all_wanted > 0);
  for (int colour = 0; colour < 2; colour++)
    for (int i = 0; loads[colour] && i < sections; i++) {
      // Room that is not used would only scatter the arrays over more pages.
      const long own = wanted[colour][i];
      loads[colour][i].blocks = take_blocks(arena, 1 + NQ_MIN(rest * own / all_wanted, 4 * own));
    }
  assert(arena->used <= bytes);
}

void nq_lay_out(nq_window *window, nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  arena arena = {.base = (char *)window};
  nq_unpoison(window, worker->poisoned_bytes);
  place_arrays(&arena, shape, worker->scratch_bytes, window);
  nq_load *loads[2];
  for (int colour = 0; colour < 2; colour++)
    loads[colour] = nq_is_shared(shape, colour) ? NULL : window->colour[colour].load;
  place_loads(&arena, worker->scratch_bytes, shape, loads);
  worker->poisoned_bytes = arena.used;
}

void nq_lay_out_shared(nq_store *store, size_t used, const nq_shape *shape, int colour,
                       nq_columns *columns, nq_load loads[]) {
  arena arena = {.base = store->memory};
  nq_unpoison(store->memory, store->poisoned_bytes);
  take(&arena, used);
  place_columns(&arena, nq_fixed_side(shape, colour).columns, columns);
  nq_load *by_colour[2] = {NULL, NULL};
  by_colour[colour] = loads;
  place_loads(&arena, store->bytes, shape, by_colour);
  store->poisoned_bytes = arena.used;
}
