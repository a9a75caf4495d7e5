// A thread's scratch memory holds, in this order:
//
//   | nq_window | its own store, if it works alone | the window's arrays | its loads |
//
// A store that threads share holds an nq_stock, and then that stock's arrays.
#include "split/window/layout.h"

#include "core/run/poison.h"
#include "split/window/backend.h"
#include "split/window/time_model.h"

#include <assert.h>

// ---- Arenas ----

typedef struct {
  char *base; // NULL to measure without placing
  size_t used, end;
  size_t *poisoned_bytes; // of the whole mapping
} arena;

static size_t with_gap(size_t bytes) {
  return (NQ_DIVIDE_UP(bytes, NQ_CACHE_LINE) + 1) * NQ_CACHE_LINE;
}

static arena open_arena(char *base, size_t first, size_t end, size_t *poisoned_bytes) {
  if (first < *poisoned_bytes) nq_unpoison(base + first, NQ_MIN(end, *poisoned_bytes) - first);
  return (arena){base, first, end, poisoned_bytes};
}

static void *take(arena *arena, size_t bytes) {
  char *start = arena->base ? arena->base + arena->used : NULL;
  arena->used += with_gap(bytes);
  if (!start) return NULL;
  assert(arena->used <= arena->end);
  nq_poison(start + bytes, with_gap(bytes) - bytes);
  *arena->poisoned_bytes = NQ_MAX(*arena->poisoned_bytes, arena->used);
  return start;
}

static nq_blocks take_blocks(arena *arena, const nq_backend *backend, long capacity) {
  nq_blocks blocks = {.capacity = capacity};
  blocks.diagonals = take(arena, (size_t)capacity * NQ_BLOCK * sizeof *blocks.diagonals);
  blocks.counts_at = take(arena, (size_t)capacity * NQ_BLOCK * sizeof *blocks.counts_at);
  blocks.key = take(arena, (size_t)capacity * sizeof *blocks.key);
  blocks.backend_memory = take(arena, backend->blocks_bytes);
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

// ---- A window's arrays ----

static size_t pending_counts(const nq_shape *shape, int colour) {
  return (size_t)(nq_fixed_lists(shape, colour) *
                  nq_pending_stride(nq_matrix_width(shape, colour)));
}

// `buffers` is NULL to measure.
static void place_buffers(arena *arena, const nq_shape *shape, size_t scratch_bytes,
                          nq_buffers *buffers) {
  enum { OVERRUN = 64 }; // kernels read and write up to this many words past the last placement
  const nq_backend *backend = shape->backend;
  const size_t words = (size_t)backend->slab_words(shape, scratch_bytes);
  const size_t sieve_words = (size_t)backend->sieve_words_per_word * (words + NQ_LISTER_SLACK);
  char *slab = take(arena, backend->slab_header_bytes +
                               (words + NQ_LISTER_SLACK + OVERRUN) * sizeof(uint64_t));
  uint64_t *survivors = take(arena, (sieve_words + OVERRUN) * sizeof *survivors);
  const size_t pending_bytes = (size_t)backend->pending_count_bytes *
                               NQ_MAX(pending_counts(shape, 0), pending_counts(shape, 1));
  uint8_t *pending = take(arena, pending_bytes);
  const nq_blocks spare = take_blocks(arena, backend, (long)(scratch_bytes / 64 / NQ_BLOCK_BYTES));
  void *backend_memory = take(arena, backend->window_bytes);
  if (!buffers) return;
  buffers->slab = (uint64_t *)(slab + backend->slab_header_bytes);
  buffers->survivors = survivors;
  buffers->slab_words = (long)words;
  buffers->pending = pending;
  buffers->pending_bytes = pending_bytes;
  buffers->spare = spare;
  buffers->backend_memory = backend_memory;
}

// `own` is NULL to measure. At most half of the fixed column sets are skipped.
static void place_colour(arena *arena, const nq_shape *shape, int colour, nq_colour *own) {
  const size_t fixed_sets = (size_t)nq_fixed_side(shape, colour).columns.count;
  const size_t moving_sets = (size_t)nq_moving_side(shape, colour).columns.count;
  nq_matrix matrix = nq_matrix_of(nq_fixed_lists(shape, colour), nq_matrix_width(shape, colour));
  matrix.low = take(arena, nq_digit_bytes(&matrix));
  matrix.high = take(arena, nq_digit_bytes(&matrix));
  uint32_t *skipped_from =
      take(arena, shape->folds ? fixed_sets / 2 * moving_sets * sizeof *skipped_from : 0);
  uint32_t *read_out =
      take(arena, shape->is_read_out ? fixed_sets * (size_t)matrix.stride * sizeof *read_out : 0);
  if (!own) return;
  own->matrix = matrix;
  own->skipped_from = skipped_from;
  own->read_out = read_out;
}

// `window` is NULL to measure.
static void place_arrays(arena *arena, const nq_shape *shape, size_t scratch_bytes,
                         nq_window *window) {
  const size_t sets_c = (size_t)shape->columns[NQ_EVEN].count;
  place_buffers(arena, shape, scratch_bytes, window ? &window->buffers : NULL);
  for (int i = 0; i < 2; i++) {
    place_columns(arena, shape->columns[i], window ? &window->columns[i] : NULL);
    place_colour(arena, shape, i, window ? &window->colour[i] : NULL);
  }
  nq_u128 *sums = take(arena, sets_c * sizeof *sums);
  uint8_t *kind_of_c = take(arena, sets_c);
  if (!window) return;
  window->sums = sums;
  window->kind_of_c = kind_of_c;
}

size_t nq_array_bytes(const nq_shape *shape, size_t scratch_bytes) {
  arena arena = {.used = with_gap(sizeof(nq_window))};
  place_arrays(&arena, shape, scratch_bytes, NULL);
  return arena.used;
}

// ---- The loads, which share what is left ----

// Room beyond this many times what is wanted would only scatter the arrays over more pages.
enum { MOST_TIMES_WANTED = 4 };

// An estimate of the fixed column sets whose lists are loaded. It allows for one level that is not
// folded, since the window may hold the tied level.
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

// The least memory for one colour's loads, which is a block for each section. It includes a cache
// line more for each of the three arrays, which a larger load may lose to rounding.
static size_t least_load_bytes(const nq_shape *shape) {
  arena arena = {.used = 3 * NQ_CACHE_LINE};
  take_blocks(&arena, shape->backend, 1);
  return (size_t)nq_sections(shape) * arena.used;
}

// Each section gets one block, and its share of the rest of the arena.
static void place_loads(arena *arena, const nq_shape *shape, int colour, nq_load loads[]) {
  long wanted[2] = {0};
  for (int i = 0; i < nq_sections(shape); i++) wanted[i] = blocks_wanted(shape, colour, i);
  assert(arena->used + least_load_bytes(shape) <= arena->end);
  const long rest = (long)((arena->end - arena->used - least_load_bytes(shape)) / NQ_BLOCK_BYTES);
  for (int i = 0; i < nq_sections(shape); i++) {
    const long share = rest * wanted[i] / (wanted[0] + wanted[1]);
    loads[i].blocks =
        take_blocks(arena, shape->backend, 1 + NQ_MIN(share, MOST_TIMES_WANTED * wanted[i]));
  }
}

size_t nq_own_store_bytes(const nq_shape *shape, size_t scratch_bytes) {
  arena store = {.used = least_load_bytes(shape)};
  place_columns(&store, nq_fixed_side(shape, shape->stored_colour).columns, NULL);
  const size_t taken = nq_array_bytes(shape, scratch_bytes) + least_load_bytes(shape) + store.used;
  assert(taken <= scratch_bytes);
  const size_t wanted = nq_load_bytes(shape, shape->stored_colour);
  const size_t all_wanted = wanted + nq_load_bytes(shape, !shape->stored_colour);
  const size_t share = (size_t)((nq_u128)(scratch_bytes - taken) * wanted / all_wanted);
  return store.used + NQ_MIN(share, MOST_TIMES_WANTED * wanted) / NQ_CACHE_LINE * NQ_CACHE_LINE;
}

// ---- The whole ----

void nq_lay_out(nq_window *window, nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  if (!shape->own_store_bytes) // the window's arrays will overwrite any store that lay here
    window->own_stock.is_loaded[0] = window->own_stock.is_loaded[1] = false;
  arena arena = open_arena(worker->scratch, with_gap(sizeof *window) + shape->own_store_bytes,
                           worker->scratch_bytes, &worker->poisoned_bytes);
  place_arrays(&arena, shape, worker->scratch_bytes, window);
  place_loads(&arena, shape, !shape->stored_colour, window->load);
}

// The new store may overlap the arrays of the worker's last window, so that window must be loaded
// again.
static arena open_own_store(nq_worker *worker, size_t bytes) {
  nq_window *window = worker->scratch;
  window->is_loaded = false;
  const size_t first = with_gap(sizeof *window);
  return open_arena(worker->scratch, first, first + bytes, &worker->poisoned_bytes);
}

void nq_lay_out_stock(nq_stock *stock, nq_store *store, nq_worker *worker) {
  const nq_shape *shape = &stock->shape;
  assert(!store != !shape->own_store_bytes);
  arena arena = store ? open_arena(store->memory, with_gap(sizeof *stock), store->bytes,
                                   &store->poisoned_bytes)
                      : open_own_store(worker, shape->own_store_bytes);
  place_columns(&arena, nq_fixed_side(shape, shape->stored_colour).columns, &stock->columns);
  place_loads(&arena, shape, shape->stored_colour, stock->load);
}
