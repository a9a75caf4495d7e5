// How large a window may be, and where its arrays lie in a thread's scratch memory.
#include "split/cost.h"
#include "split/window.h"
#include "util/bits.h"

// A sixteenth of the memory, with the spare words, is enough to pay for each block's tables.
static long slab_words(const nq_worker *worker) {
  return (long)(worker->scratch_bytes / 16 / ((1 + NQ_SPARE_PER_WORD) * sizeof(uint64_t)));
}

static long rows_of(const nq_window_shape *shape, int half) {
  return (long)shape->tile.count * shape->columns[half].count;
}

static size_t pending_bytes(const nq_window_shape *shape, int half) {
  return (size_t)(rows_of(shape, half) * nq_pending_stride(shape->columns[!half].count));
}

// A half copes with more placements than this, but ten times as slowly: it reloads for every fill.
static long blocks_wanted(const nq_split_scheme *scheme, const nq_window_shape *shape, int half) {
  const double MARGIN = 1.25; // the model's largest shortfall, in samples from N = 22 to 30
  const nq_side fixed = nq_side_of(scheme, shape, shape->fixed_parity, half);
  const double per_row =
      MARGIN * nq_placements_per_set(&fixed) * nq_richness(&fixed, shape->tile) + NQ_BUNDLE;
  return (long)(per_row * (double)rows_of(shape, half)) / NQ_BLOCK + 2;
}

typedef struct {
  char *base; // NULL to measure without placing
  size_t used;
} arena;

static void *take(arena *arena, size_t bytes) {
  void *start = arena->base ? arena->base + arena->used : NULL;
  arena->used += NQ_DIVIDE_UP(bytes, 64) * 64;
  return start;
}

// Places everything but the blocks, which share what is left.
static void lay_out(arena *arena, const nq_worker *worker, const nq_window_shape *shape,
                    nq_window *window) {
  enum { VECTOR = 8 }; // kernels read and write this many words past the end of a list
  const size_t words = (size_t)slab_words(worker);
  take(arena, sizeof *window);
  uint64_t *slab = take(arena, (words + NQ_LISTER_SLACK + VECTOR) * sizeof *slab);
  uint64_t *spare = take(arena, (NQ_SPARE_PER_WORD * words + VECTOR) * sizeof *spare);
  nq_u128 *sums = take(arena, (size_t)shape->columns[NQ_EVEN].count * sizeof *sums);
  uint8_t *pending = take(arena, NQ_MAX(pending_bytes(shape, 0), pending_bytes(shape, 1)));
  for (int half = 0; half < 2; half++) {
    const int columns = shape->columns[!half].count;
    void *cells = take(arena, nq_matrix_bytes(rows_of(shape, half), columns));
    nq_set *sets = take(arena, (size_t)shape->columns[half].count * sizeof *sets);
    if (!window) continue;
    window->columns[half].set = sets;
    window->half[half].matrix = nq_matrix_at(cells, rows_of(shape, half), columns);
    window->half[half].pending.count = pending;
  }
  if (!window) return;
  window->bench.slab = slab;
  window->bench.spare = spare;
  window->bench.slab_words = (long)words;
  window->sums = sums;
}

// The half whose column sets to cut further, or -1 if the window fits.
static int half_to_cut(const nq_worker *worker, const nq_window_shape *shape) {
  const int sets[] = {shape->columns[0].count, shape->columns[1].count};
  const long blocks[] = {blocks_wanted(worker->scheme->description, shape, 0),
                         blocks_wanted(worker->scheme->description, shape, 1)};
  const int wider = sets[1] > sets[0], heavier = blocks[1] > blocks[0];
  arena arena = {0};
  lay_out(&arena, worker, shape, NULL);
  if (arena.used > worker->scratch_bytes / 4 * 3) return wider;
  if (arena.used + (size_t)(blocks[0] + blocks[1]) * NQ_BLOCK_BYTES <= worker->scratch_bytes)
    return -1;
  if (sets[heavier] > 1) return heavier;
  // One column set is too much already. Cut the other half only while that frees a useful amount.
  return sets[!heavier] > 1 && 8 * blocks[!heavier] > blocks[heavier] ? !heavier : -1;
}

// A window can fold only if it is cut between levels. Moving a cut back to one changes a part by
// less than a necklace, so it is done only where that is at most a quarter of the part.
static bool cuts_between_levels(const nq_window_shape *whole, int parity, int parts) {
  return whole->folds && parts > 1 &&
         whole->columns[parity].count / parts >= 4 * NQ_LARGEST_NECKLACE;
}

static const nq_set *start_of_level(nq_sets sets, const nq_set *set) {
  return set < sets.set + sets.count ? sets.set + nq_sets_below(sets, set->level) : set;
}

nq_window_shape nq_window_part(nq_window_shape whole, const int parts[2], int index) {
  nq_window_shape shape = whole;
  for (int parity = 0; parity < 2; index /= parts[parity++]) {
    const nq_sets all = whole.columns[parity];
    nq_sets part = nq_part_of(all, index % parts[parity], parts[parity]);
    if (cuts_between_levels(&whole, parity, parts[parity])) {
      const nq_set *const first = start_of_level(all, part.set);
      part = (nq_sets){first, (int)(start_of_level(all, part.set + part.count) - first)};
    } else if (parts[parity] > 1) {
      shape.folds = false;
    }
    shape.columns[parity] = part;
  }
  return shape;
}

void nq_window_parts(const nq_worker *worker, nq_window_shape whole, int parts[2]) {
  nq_window_shape largest = whole;
  parts[0] = parts[1] = 1;
  for (int half; (half = half_to_cut(worker, &largest)) >= 0;) {
    parts[half]++;
    largest.columns[half].count = NQ_DIVIDE_UP(whole.columns[half].count, parts[half]);
    if (cuts_between_levels(&whole, half, parts[half]))
      largest.columns[half].count += NQ_LARGEST_NECKLACE;
  }
}

static void share_blocks(arena *arena, const nq_worker *worker, nq_window *window) {
  const long wanted[] = {blocks_wanted(worker->scheme->description, &window->shape, 0),
                         blocks_wanted(worker->scheme->description, &window->shape, 1)};
  const size_t bytes_left = worker->scratch_bytes - arena->used;
  const long room = (long)(bytes_left / NQ_BLOCK_BYTES) - 1; // one block's bytes go to alignment
  const long first = 1 + (room - 2) * wanted[0] / (wanted[0] + wanted[1]);
  for (int half = 0; half < 2; half++) {
    nq_blocks *blocks = &window->half[half].blocks;
    blocks->capacity = half ? room - first : first;
    const size_t capacity = (size_t)blocks->capacity;
    blocks->diagonals = take(arena, capacity * NQ_BLOCK * sizeof *blocks->diagonals);
    blocks->row = take(arena, capacity * NQ_BLOCK * sizeof *blocks->row);
    blocks->path = take(arena, capacity * sizeof *blocks->path);
  }
}

void nq_window_lay_out(nq_window *window, const nq_worker *worker) {
  arena arena = {.base = (char *)window};
  lay_out(&arena, worker, &window->shape, window);
  share_blocks(&arena, worker, window);
}
