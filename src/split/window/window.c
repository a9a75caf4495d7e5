#include "split/window/window.h"

#include "split/window/cost.h"
#include "split/window/layout.h"

#include <assert.h>
#include <string.h>

static void order_columns(nq_window *window) {
  const nq_shape *shape = &window->shape;
  const int tied[] = {0, nq_tied_sets(shape->tiling, shape->columns[NQ_ODD], shape->level)};
  for (int parity = 0; parity < 2; parity++)
    nq_order_columns(&window->columns[parity], shape->columns[parity], tied[parity], shape->folds,
                     shape->tiling->lattice[0][0].n / 2, parity);
}

static void load_colour(nq_window *window, int colour, nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  const nq_columns *fixed = &window->columns[nq_fixed_columns(shape, colour)];
  const nq_columns *moving = &window->columns[!nq_fixed_columns(shape, colour)];
  nq_colour *own = &window->colour[colour];
  own->fixed_rows = shape->fixed_rows;
  own->fixed = nq_fixed_side(shape, colour);
  own->fixed.columns = (nq_sets){fixed->set, fixed->count};
  own->moving = nq_moving_side(shape, colour);
  own->moving.columns = (nq_sets){moving->set, moving->count - moving->copied};
  own->pending.stride = nq_pending_stride(own->moving.columns.count);
  own->method = nq_best_method(&own->fixed, &own->moving);
  nq_colour_load(own, &window->buffers, worker);
}

nq_window *nq_window_open(nq_worker *worker, nq_shape shape) {
  nq_window *window = worker->scratch;
  if (window->is_loaded && nq_is_same_shape(&window->shape, &shape)) return window;
  assert(shape.fixed_rows.count > 0 && shape.fixed_rows.count <= NQ_MAX_TASK_SETS);
  assert(shape.columns[NQ_EVEN].count > 0 && shape.columns[NQ_ODD].count > 0);
  shape.fixed_rows.set = memcpy(window->fixed_rows, shape.fixed_rows.set,
                                (size_t)shape.fixed_rows.count * sizeof(nq_set));
  window->shape = shape;
  nq_lay_out(window, worker->scratch_bytes);
  order_columns(window);
  for (int colour = 0; colour < 2; colour++) load_colour(window, colour, worker);
  window->is_loaded = !nq_watch_has_ended(worker->watch);
  return window;
}

void nq_window_unfold(nq_window *window, int colour) {
  const nq_columns *fixed = &window->columns[nq_fixed_columns(&window->shape, colour)];
  const nq_columns *moving = &window->columns[!nq_fixed_columns(&window->shape, colour)];
  nq_matrix *matrix = &window->colour[colour].matrix;
  for (int set = 0; moving->copied && set < fixed->count; set++) {
    const int reversal = nq_index_of_reversal(fixed, set);
    for (long first = 0; first < matrix->fixed_lists; first += fixed->count)
      nq_matrix_copy(matrix, nq_matrix_index(matrix, first + set, moving->count - moving->copied),
                     nq_matrix_index(matrix, first + reversal, moving->tied), moving->copied);
  }
}

void nq_window_fill(nq_window *window, int colour, uint16_t moving_rows, nq_worker *worker) {
  assert(window->is_loaded || nq_watch_has_ended(worker->watch));
  nq_colour *own = &window->colour[colour];
  nq_matrix_clear(&own->matrix);
  nq_colour_fill(own, moving_rows, 0, nq_colour_slabs(own, &window->buffers), &window->buffers,
                 worker);
  nq_window_unfold(window, colour);
}

uint32_t nq_window_count(const nq_window *window, int colour, int row_set,
                         const int column_set[2]) {
  const int fixed = nq_fixed_columns(&window->shape, colour);
  const nq_submatrix counts = nq_counts_for(&window->colour[colour], row_set);
  return nq_matrix_count(counts.matrix, counts.first + column_set[fixed], column_set[!fixed]);
}

// The weight is the same for all the tied sets d, and for all the others. So each of the two runs
// is summed first, for each c, and then weighted.
nq_u128 nq_window_numerator(const nq_window *window, nq_kernel kernel, const int row_set[2],
                            nq_set a, nq_set b) {
  const nq_shape *shape = &window->shape;
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  const int fixes_c = nq_fixed_columns(shape, 0) == NQ_EVEN ? 0 : 1;
  const nq_submatrix by_c = nq_counts_for(&window->colour[fixes_c], row_set[fixes_c]);
  const nq_submatrix by_d = nq_counts_for(&window->colour[!fixes_c], row_set[!fixes_c]);
  const int bounds[] = {0, d->tied, d->count};
  nq_u128 thirds = 0;
  for (int run = 0; run < 2; run++) {
    if (bounds[run] == bounds[run + 1]) continue;
    nq_dot(kernel, by_c, by_d, c->count, bounds[run], bounds[run + 1], window->sums);
    for (int i = 0; i < c->count; i++)
      thirds += window->sums[i] *
                nq_cell_weight(shape->tiling, shape->layer, a, b, c->set[i], d->set[bounds[run]]);
  }
  return thirds;
}
