#include "split/window.h"

#include "split/cost.h"

#include <string.h>

nq_side nq_side_of(const nq_scheme *scheme, const nq_window_shape *shape, int row_parity,
                   int column_parity) {
  return (nq_side){&scheme->lattice[row_parity][column_parity], shape->columns[column_parity],
                   shape->layer->queens[row_parity][column_parity]};
}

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
        (nq_half){fixed, moving, shape.tile,
                  .method = nq_prefers_dense(&fixed, &moving) ? NQ_DENSE : NQ_SPARSE};
  }

  nq_window_lay_out(window, plan);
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
