#include "split/window.h"

#include "split/cost.h"

#include <string.h>

nq_side nq_side_of(const nq_split_scheme *scheme, const nq_window_shape *shape, int row_parity,
                   int column_parity) {
  return (nq_side){&scheme->lattice[row_parity][column_parity], shape->columns[column_parity],
                   shape->layer->queens[row_parity][column_parity]};
}

static bool is_same_shape(const nq_window_shape *a, const nq_window_shape *b) {
  bool same = a->layer == b->layer && a->fixed_parity == b->fixed_parity &&
              a->first_tied == b->first_tied && a->folds == b->folds &&
              a->tile.count == b->tile.count;
  for (int i = 0; same && i < 2; i++)
    same = a->columns[i].set == b->columns[i].set && a->columns[i].count == b->columns[i].count;
  for (int i = 0; same && i < a->tile.count; i++)
    same = a->tile.set[i].members == b->tile.set[i].members;
  return same;
}

static void open_half(nq_window *window, int half, nq_worker *worker) {
  const nq_window_shape *shape = &window->shape;
  const nq_columns *fixed = &window->columns[half], *moving = &window->columns[!half];
  nq_half *own = &window->half[half];
  own->tile = shape->tile;
  own->fixed = nq_side_of(worker->scheme->description, shape, shape->fixed_parity, half);
  own->fixed.columns = (nq_sets){fixed->set, fixed->count};
  own->moving = nq_side_of(worker->scheme->description, shape, !shape->fixed_parity, !half);
  own->moving.columns = (nq_sets){moving->set, moving->count - moving->images};
  own->pending.stride = nq_pending_stride(own->moving.columns.count);
  own->method = nq_prefers_dense(&own->fixed, &own->moving) ? NQ_DENSE : NQ_SPARSE;
  own->holds_all = nq_half_load(own, &(nq_load_cursor){0}, &window->bench, worker);
}

nq_window *nq_window_open(nq_worker *worker, nq_window_shape shape) {
  nq_window *window = worker->scratch;
  if (is_same_shape(&window->shape, &shape)) return window;
  shape.tile.set = memcpy(window->tile, shape.tile.set, (size_t)shape.tile.count * sizeof(nq_set));
  window->shape = shape;
  nq_window_lay_out(window, worker);
  for (int parity = 0; parity < 2; parity++) {
    const nq_sets sets = shape.columns[parity];
    nq_order_columns(&window->columns[parity], sets,
                     parity == NQ_ODD ? shape.first_tied : sets.count,
                     shape.folds ? worker->scheme->board.n / 2 : 0, parity);
  }
  for (int half = 0; half < 2; half++) open_half(window, half, worker);
  return window;
}

void nq_window_fill(nq_window *window, int half, uint16_t moving_rows, nq_worker *worker) {
  nq_half *own = &window->half[half];
  nq_matrix_clear(&own->matrix);
  nq_half_fill(own, moving_rows, 0, nq_half_slabs(own, &window->bench), &window->bench, worker);
  nq_unfold(&own->matrix, &window->columns[half], &window->columns[!half]);
}

uint32_t nq_window_count(const nq_window *window, int half, int in_tile, const int column_set[2]) {
  const nq_unit_view view = nq_half_view(&window->half[half], in_tile);
  return nq_matrix_count(view.matrix, view.first_row + column_set[half], column_set[!half]);
}

nq_u128 nq_window_share(const nq_window *window, const nq_worker *worker, const int in_tile[2],
                        nq_set a, nq_set b) {
  const nq_columns *columns = window->columns;
  const nq_unit_view x = nq_half_view(&window->half[0], in_tile[0]);
  const nq_unit_view y = nq_half_view(&window->half[1], in_tile[1]);
  const int bounds[] = {0, columns[NQ_ODD].tied, columns[NQ_ODD].count};
  nq_u128 thirds = 0;
  for (int run = 0; run < 2; run++) {
    const bool tied = run == 0;
    if (bounds[run] == bounds[run + 1]) continue;
    nq_dot(worker->kernel, x, y, columns[NQ_EVEN].count, bounds[run], bounds[run + 1],
           window->sums);
    for (int i = 0; i < columns[NQ_EVEN].count; i++)
      thirds += window->sums[i] *
                nq_cell_weight(worker->scheme->description, a, b, columns[NQ_EVEN].set[i], tied);
  }
  return thirds;
}
