#include "split/window.h"

#include "core/bits.h"
#include "split/cost.h"

#include <string.h>

nq_side nq_side_of(const nq_scheme *scheme, const nq_window_shape *shape, int row_parity,
                   int column_parity) {
  return (nq_side){&scheme->lattice[row_parity][column_parity], shape->columns[column_parity],
                   shape->layer->queens[row_parity][column_parity]};
}

// ---- Memory ----

// A sixteenth of the memory, with the spare words, is enough to pay for each block's tables.
static long slab_words(const nq_plan *plan) {
  return (long)(plan->scratch_bytes / 16 / ((1 + NQ_SPARE_PER_WORD) * sizeof(uint64_t)));
}

static long rows_of(const nq_window_shape *shape, int half) {
  return (long)shape->tile.count * shape->columns[half].count;
}

// A half copes with more placements than this, only slowly.
static long blocks_wanted(const nq_scheme *scheme, const nq_window_shape *shape, int half) {
  const double MARGIN = 1.2; // some row sets have more placements than the average
  const nq_side fixed = nq_side_of(scheme, shape, shape->fixed_parity, half);
  const double per_row = MARGIN * nq_placements_per_set(&fixed) + NQ_BUNDLE;
  return (long)(per_row * (double)rows_of(shape, half)) / NQ_BLOCK + 2;
}

typedef struct {
  char *base; // NULL to measure without placing
  size_t used;
} arena;

static void *take(arena *arena, size_t bytes) {
  void *start = arena->base ? arena->base + arena->used : NULL;
  arena->used += (bytes + 63) / 64 * 64;
  return start;
}

// Places everything but the blocks, which share what is left.
static void lay_out(arena *arena, const nq_plan *plan, const nq_window_shape *shape,
                    nq_window *window) {
  const size_t words = (size_t)slab_words(plan);
  take(arena, sizeof *window);
  uint64_t *slab = take(arena, (words + NQ_LISTER_SLACK + 8) * sizeof *slab);
  uint64_t *spare = take(arena, (NQ_SPARE_PER_WORD * words + 8) * sizeof *spare);
  nq_u128 *sums = take(arena, (size_t)shape->columns[NQ_EVEN].count * sizeof *sums);
  for (int half = 0; half < 2; half++) {
    const int columns = shape->columns[!half].count;
    void *cells = take(arena, nq_matrix_bytes(rows_of(shape, half), columns));
    if (window) window->half[half].matrix = nq_matrix_at(cells, rows_of(shape, half), columns);
  }
  if (!window) return;
  window->bench.slab = slab;
  window->bench.spare = spare;
  window->bench.slab_words = (long)words;
  window->sums = sums;
}

// The half whose column sets to cut further, or -1 if the window fits.
static int half_to_cut(const nq_plan *plan, const nq_window_shape *shape) {
  const int sets[] = {shape->columns[0].count, shape->columns[1].count};
  const long blocks[] = {blocks_wanted(plan->state, shape, 0),
                         blocks_wanted(plan->state, shape, 1)};
  const int wider = sets[1] > sets[0], heavier = blocks[1] > blocks[0];
  arena arena = {0};
  lay_out(&arena, plan, shape, NULL);
  if (arena.used > plan->scratch_bytes / 4 * 3) return wider;
  if (arena.used + (size_t)(blocks[0] + blocks[1]) * NQ_BLOCK_BYTES <= plan->scratch_bytes)
    return -1;
  return sets[heavier] > 1                                              ? heavier
         : sets[!heavier] > 1 && 8 * blocks[!heavier] > blocks[heavier] ? !heavier
                                                                        : -1;
}

void nq_window_parts(const nq_plan *plan, nq_window_shape whole, int parts[2]) {
  nq_window_shape largest = whole;
  parts[0] = parts[1] = 1;
  for (int half; (half = half_to_cut(plan, &largest)) >= 0;) {
    parts[half]++;
    largest.columns[half].count = (whole.columns[half].count + parts[half] - 1) / parts[half];
  }
}

static void share_blocks(arena *arena, const nq_plan *plan, nq_window *window) {
  const long wanted[] = {blocks_wanted(plan->state, &window->shape, 0),
                         blocks_wanted(plan->state, &window->shape, 1)};
  const long room =
      (long)((plan->scratch_bytes - arena->used) / NQ_BLOCK_BYTES) - 1; // for alignment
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

// ---- Counting ----

static bool is_same_shape(const nq_window_shape *a, const nq_window_shape *b) {
  bool same = a->layer == b->layer && a->fixed_parity == b->fixed_parity &&
              a->first_tied == b->first_tied && a->tile.count == b->tile.count;
  for (int i = 0; same && i < 2; i++)
    same = a->columns[i].set == b->columns[i].set && a->columns[i].count == b->columns[i].count;
  for (int i = 0; same && i < a->tile.count; i++)
    same = a->tile.set[i].members == b->tile.set[i].members;
  return same;
}

nq_window *nq_window_open(nq_worker *worker, nq_window_shape shape) {
  const nq_plan *plan = worker->plan;
  nq_window *window = worker->scratch;
  if (is_same_shape(&window->shape, &shape)) return window;
  shape.tile.set = memcpy(window->tile, shape.tile.set, (size_t)shape.tile.count * sizeof(nq_set));
  window->shape = shape;
  for (int half = 0; half < 2; half++) {
    const nq_side fixed = nq_side_of(plan->state, &shape, shape.fixed_parity, half);
    const nq_side moving = nq_side_of(plan->state, &shape, !shape.fixed_parity, !half);
    window->half[half] =
        (nq_half){fixed, moving, shape.tile, .dense = nq_prefers_dense(&fixed, &moving)};
  }

  arena arena = {.base = worker->scratch};
  lay_out(&arena, plan, &shape, window);
  share_blocks(&arena, plan, window);
  for (nq_half *half = window->half; half < window->half + 2; half++)
    half->holds_all = nq_half_load(half, &(nq_load_cursor){0}, &window->bench, worker);
  return window;
}

void nq_window_fill(nq_window *window, int half, uint16_t moving_rows, nq_worker *worker) {
  nq_half *own = &window->half[half];
  nq_matrix_clear(&own->matrix);
  nq_half_fill(own, moving_rows, 0, nq_half_slabs(own, &window->bench), &window->bench, worker);
}

uint32_t nq_window_count(const nq_window *window, int half, int in_tile, const int column_set[2]) {
  const nq_unit_view view = nq_half_view(&window->half[half], in_tile);
  return nq_matrix_count(view.matrix, view.first_row + column_set[half], column_set[!half]);
}

nq_u128 nq_window_share(const nq_window *window, const nq_plan *plan, const int in_tile[2],
                        nq_set a, nq_set b) {
  const nq_sets *columns = window->shape.columns;
  const nq_unit_view x = nq_half_view(&window->half[0], in_tile[0]);
  const nq_unit_view y = nq_half_view(&window->half[1], in_tile[1]);
  const int bounds[] = {0, window->shape.first_tied, columns[NQ_ODD].count};
  nq_u128 thirds = 0;
  for (int tied = 0; tied < 2; tied++) {
    if (bounds[tied] == bounds[tied + 1]) continue;
    nq_dot(plan->kernel, x, y, columns[NQ_EVEN].count, bounds[tied], bounds[tied + 1],
           window->sums);
    for (int i = 0; i < columns[NQ_EVEN].count; i++)
      thirds += window->sums[i] * nq_cell_weight(plan->state, a, b, columns[NQ_EVEN].set[i], tied);
  }
  return thirds;
}
