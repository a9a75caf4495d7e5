#include "split/window/store.h"

#include "split/window/layout.h"

nq_stock *nq_stock_of(nq_worker *worker, nq_store *store) {
  return store ? store->memory : &((nq_window *)worker->scratch)->own_stock;
}

static int most_joined_lists(const nq_windows *windows, int first) {
  int most = 0;
  for (int i = first; i < first + nq_windows_in_stage(windows); i++) {
    const nq_shape shape = nq_window_shape(windows, i);
    const int joined = nq_joined_lists(&shape, !nq_fixed_columns(&shape, shape.stored_colour));
    most = NQ_MAX(most, joined);
  }
  return most;
}

static bool holds(const nq_stock *stock, const nq_shape *shape, int joined) {
  for (int section = 0; section < nq_sections(shape); section++)
    if (!stock->is_loaded[section]) return false;
  return stock->joined == joined && nq_is_same_shape(&stock->shape, shape);
}

int nq_begin_stage(nq_worker *worker, nq_store *store, int stage) {
  nq_stock *stock = nq_stock_of(worker, store);
  stock->first_window = stage * nq_windows_in_stage(&stock->windows);
  const nq_shape first = nq_window_shape(&stock->windows, stock->first_window);
  const int joined = most_joined_lists(&stock->windows, stock->first_window);
  if (holds(stock, &first, joined)) return 0;

  const nq_shape *shape = &stock->shape;
  stock->shape = nq_kept_shape(first, stock->fixed_rows);
  stock->joined = joined;
  stock->is_loaded[0] = stock->is_loaded[1] = false;
  nq_lay_out_stock(stock, store, worker);
  nq_order_columns(&stock->columns, shape, nq_fixed_columns(shape, shape->stored_colour));
  for (int section = 0; section < nq_sections(shape); section++)
    nq_describe_load(&stock->load[section], shape, shape->stored_colour, section, &stock->columns,
                     joined);
  return nq_sections(shape);
}

void nq_load_section(nq_worker *worker, nq_store *store, int section) {
  nq_stock *stock = nq_stock_of(worker, store);
  nq_window *idle = worker->scratch;
  nq_make_load(&stock->load[section], &idle->buffers.fixed_lister, worker);
  stock->is_loaded[section] = !nq_watch_has_ended(worker->watch);
}
