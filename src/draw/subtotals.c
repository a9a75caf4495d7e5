#include "draw/subtotals.h"

#include "split/route.h"

#include <assert.h>

// Counts one of the stock's windows, which must be taken in order. Returns that window, with its
// products and last matrices still in place. Returns NULL if there are no more windows or the watch
// has ended.
static nq_window *count_window(nq_worker *worker, const nq_stock *stock, int index) {
  if (index == stock->windows.count) return NULL;
  const int in_stage = nq_windows_in_stage(&stock->windows);
  const int loads = index % in_stage ? 0 : nq_begin_stage(worker, NULL, index / in_stage);
  for (int section = 0; section < loads; section++) nq_load_section(worker, NULL, section);
  if (nq_watch_has_ended(worker->watch)) return NULL;
  nq_count_window(&nq_first_route, worker, NULL, index % in_stage);
  return nq_watch_has_ended(worker->watch) ? NULL : worker->scratch;
}

// ---- By row sets: the count's own products are these subtotals ----

static int index_in(const nq_task *task, int parity, nq_set set) {
  int index = 0;
  while (index < task->sets[parity] && task->set[parity][index].members != set.members) index++;
  assert(index < task->sets[parity]);
  return index;
}

void nq_add_up_by_rows(nq_worker *worker, uint64_t task, nq_u128 subtotals[]) {
  const nq_task in_order = nq_task_of(worker->scheme->description, task);
  const nq_stock *stock = nq_begin_task(&nq_first_route, worker, NULL, task);
  const int fixed = stock->windows.whole.fixed_parity;
  const nq_sets moving = nq_task_rows(&stock->task, !fixed);
  nq_window *window;
  for (int index = 0; (window = count_window(worker, stock, index)); index++)
    for (int step = 0; step < moving.count; step++)
      for (int i = 0; i < window->shape.fixed_rows.count; i++) {
        int at[2];
        at[fixed] = index_in(&in_order, fixed, window->shape.fixed_rows.set[i]);
        at[!fixed] = index_in(&in_order, !fixed, moving.set[step]);
        subtotals[at[NQ_EVEN] * in_order.sets[NQ_ODD] + at[NQ_ODD]] +=
            nq_row_set_numerator(window, step, moving.set[step], i);
      }
}

// ---- By column sets: the matrices are read out, and multiplied a cell at a time ----

static void add_up_cells(nq_worker *worker, nq_window *window, const nq_slice *slice, int parity,
                         nq_u128 subtotals[]) {
  const nq_shape *shape = &window->shape;
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  const int fixes_c = nq_colour_that_fixes(shape, NQ_EVEN);
  const uint32_t *by_c = nq_window_read(window, fixes_c, 0, worker);
  const uint32_t *by_d = nq_window_read(window, !fixes_c, 0, worker);
  const nq_sets own = shape->columns[parity];
  subtotals += own.set - slice->tile.columns[parity].set;
  for (int set = 0; set < own.count && !nq_watch_poll(worker->watch); set++) {
    int at[2];
    at[parity] = window->columns[parity].index_of[own.set[set].members];
    for (at[!parity] = 0; at[!parity] < window->columns[!parity].count; at[!parity]++) {
      const int i = at[NQ_EVEN], j = at[NQ_ODD];
      const uint64_t solutions =
          (uint64_t)by_c[nq_matrix_index(&window->colour[fixes_c].matrix, i, j)] *
          by_d[nq_matrix_index(&window->colour[!fixes_c].matrix, j, i)];
      if (solutions)
        subtotals[set] +=
            (nq_u128)solutions * nq_cell_weight(shape->tiling, shape->layer, slice->rows[NQ_EVEN],
                                                slice->rows[NQ_ODD], c->set[i], d->set[j]);
    }
  }
}

// This uses the second route, whose windows have room to read the counts out. That route also uses
// no folds, which would need all the sets of a level, and a slice may have only one.
void nq_add_up_by_columns(nq_worker *worker, const nq_slice *slice, int parity,
                          nq_u128 subtotals[]) {
  const nq_task cells = {&slice->tile, {{slice->rows[NQ_EVEN]}, {slice->rows[NQ_ODD]}}, {1, 1}};
  const nq_stock *stock = nq_begin_cells(&nq_second_route, worker, NULL, slice->task, &cells);
  nq_window *window;
  for (int index = 0; (window = count_window(worker, stock, index)); index++)
    add_up_cells(worker, window, slice, parity, subtotals);
}
