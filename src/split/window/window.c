#include "split/window/window.h"

#include "split/window/backend.h"
#include "split/window/layout.h"

#include <assert.h>
#include <string.h>

// ---- Opening ----

// The fixed lists that the column folds skip get their counts by copying. This finds the joined
// count that each is copied from, once for the window, so that no fill has to follow the folds
// again.
static void trace_skipped_counts(nq_window *window, int colour) {
  const nq_columns *fixed = nq_fixed_columns_of(window, colour);
  const nq_columns *moving = nq_moving_columns_of(window, colour);
  uint32_t *from = window->colour[colour].skipped_from;
  for (int set = nq_first_skipped(fixed); set < nq_first_copied(fixed); set++)
    for (int list = 0; list < nq_first_copied(moving); list++) {
      int in_fixed = set, in_moving = list;
      nq_find_joined_pair(fixed, moving, &in_fixed, &in_moving);
      *from++ = (uint32_t)nq_matrix_index(&window->colour[colour].matrix, in_fixed, in_moving);
    }
}

static void sort_sets_c_by_kind(nq_window *window) {
  const nq_columns *c = &window->columns[NQ_EVEN];
  memset(window->set_of_kind, 0, sizeof window->set_of_kind);
  for (int i = 0; i < c->count; i++) {
    const int kind = 2 * (c->set[i].level == window->shape.level) + c->set[i].is_palindrome;
    window->kind_of_c[i] = (uint8_t)kind;
    window->set_of_kind[kind] = &c->set[i];
  }
}

static void reset_places(nq_colour *colour) {
  for (int i = 0; i < NQ_MAX_TASK_SETS; i++) colour->place_of[i] = i;
}

static void load_own_colour(nq_window *window, nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  const int colour = !shape->stored_colour;
  for (int section = 0; section < nq_sections(shape); section++) {
    nq_describe_load(&window->load[section], shape, colour, section,
                     nq_fixed_columns_of(window, colour),
                     nq_first_copied(nq_moving_columns_of(window, colour)));
    nq_make_load(&window->load[section], &window->buffers.fixed_lister, worker);
  }
}

static void open_afresh(nq_window *window, nq_shape shape, nq_worker *worker) {
  assert(shape.columns[NQ_EVEN].count > 0 && shape.columns[NQ_ODD].count > 0);
  window->shape = nq_kept_shape(shape, window->fixed_rows);
  nq_lay_out(window, worker);
  for (int parity = 0; parity < 2; parity++)
    nq_order_columns(&window->columns[parity], &shape, parity);
  sort_sets_c_by_kind(window);
  for (int colour = 0; colour < 2 && !nq_watch_poll(worker->watch); colour++)
    trace_skipped_counts(window, colour);
  shape.backend->open(window, worker);
  load_own_colour(window, worker);
  window->is_loaded = !nq_watch_has_ended(worker->watch);
}

static void set_up_fillers(nq_window *window, int colour, const nq_load loads[]) {
  const nq_shape *shape = &window->shape;
  const nq_columns *columns = nq_moving_columns_of(window, colour);
  nq_side moving = nq_moving_side(shape, colour);
  moving.columns = (nq_sets){columns->set, nq_first_copied(columns)};
  nq_colour *own = &window->colour[colour];
  reset_places(own);
  for (int section = 0; section < nq_sections(shape); section++)
    own->filler[section] = (nq_filler){&loads[section], moving, &own->matrix,
                                       own->place_of + nq_section_of(shape, section).first};
}

nq_window *nq_window_open(nq_worker *worker, const nq_stock *stock, int index) {
  assert(index < nq_windows_in_stage(&stock->windows));
  const nq_shape shape = nq_window_shape(&stock->windows, stock->first_window + index);
  nq_window *window = worker->scratch;
  if (!window->is_loaded || !nq_is_same_shape(&window->shape, &shape))
    open_afresh(window, shape, worker);
  set_up_fillers(window, shape.stored_colour, stock->load);
  set_up_fillers(window, !shape.stored_colour, window->load);
  window->pick_count = 0;
  return window;
}

// ---- Filling ----

uint32_t nq_places_of(const nq_colour *colour, nq_section section) {
  uint32_t places = 0;
  for (int i = section.first; i < section.first + section.count; i++)
    places |= 1U << colour->place_of[i];
  return places;
}

static void fill_section(nq_window *window, int colour, int section, uint16_t moving_rows,
                         nq_worker *worker) {
  if (nq_watch_poll(worker->watch)) return;
  assert(window->is_loaded);
  const nq_backend *backend = window->shape.backend;
  nq_filler *filler = &window->colour[colour].filler[section];
  backend->clear(window, colour, section);
  nq_filler_add(filler, moving_rows, 0, nq_filler_slabs(filler, &window->buffers), &window->buffers,
                worker);
  if (!nq_watch_has_ended(worker->watch)) backend->unfold(window, colour, section, worker);
}

void nq_window_fill(nq_window *window, int colour, uint16_t moving_rows, nq_worker *worker) {
  window->colour[colour].matrix.carried = false;
  reset_places(&window->colour[colour]);
  for (int section = 0; section < nq_sections(&window->shape); section++)
    fill_section(window, colour, section, moving_rows, worker);
}

void nq_window_refill(nq_window *window, int colour, uint16_t earlier, uint16_t moving_rows,
                      nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  nq_colour *own = &window->colour[colour];
  int earlier_place[NQ_MAX_TASK_SETS], to_fill = 0, fills = 0;
  for (int section = 0; section < nq_sections(shape); section++)
    if (nq_needs_fill(shape, colour, nq_section_of(shape, section), earlier, moving_rows)) {
      to_fill = section;
      fills++;
    }
  if (fills == nq_sections(shape)) {
    nq_window_fill(window, colour, moving_rows, worker);
    return;
  }
  memcpy(earlier_place, own->place_of, sizeof earlier_place);
  for (int i = 0; i < shape->fixed_rows.count; i++) {
    const int reused = nq_reusable_set(shape, colour, i, earlier, moving_rows);
    if (reused >= 0) own->place_of[i] = earlier_place[reused];
  }
  if (fills) fill_section(window, colour, to_fill, moving_rows, worker);
}

// ---- Using the matrices ----

void nq_window_multiply(nq_window *window, int step, nq_worker *worker) {
  assert(step < NQ_MAX_TASK_SETS);
  if (!nq_watch_has_ended(worker->watch)) window->shape.backend->multiply(window, step, worker);
}

void nq_window_pick(nq_window *window, int colour, const nq_cell cells[], int count,
                    nq_worker *worker) {
  const nq_colour *own = &window->colour[colour];
  const int first = window->pick_count, fixed = nq_fixed_columns(&window->shape, colour);
  assert(first + count <= NQ_MOST_PICKS);
  for (const nq_cell *cell = cells; cell < cells + count; cell++) {
    const long index =
        own->place_of[cell->row_set] * nq_counts_in_place(window, colour) +
        nq_matrix_index(&own->matrix, cell->column_set[fixed], cell->column_set[!fixed]);
    assert(index <= UINT32_MAX);
    window->picks[window->pick_count++] = (nq_pick){colour, .index = (uint32_t)index};
  }
  if (count && !nq_watch_has_ended(worker->watch))
    window->shape.backend->pick(window, first, worker);
}

void nq_window_wait(nq_window *window, nq_worker *worker) {
  if (window->shape.backend->wait) window->shape.backend->wait(window, worker);
}

static nq_u128 weighed(const nq_window *window, const nq_products *products, nq_set a, nq_set b) {
  const nq_shape *shape = &window->shape;
  const nq_columns *d = &window->columns[NQ_ODD];
  const nq_set *const set_d[] = {[NQ_TIED] = d->tied ? d->set : NULL,
                                 [NQ_UNTIED] = d->tied < d->count ? d->set + d->tied : NULL};
  nq_u128 thirds = 0;
  for (int kind = 0; kind < NQ_KINDS_OF_C; kind++)
    for (int tie = NQ_TIED; tie <= NQ_UNTIED; tie++)
      if (window->set_of_kind[kind] && set_d[tie])
        thirds +=
            products->sum[kind][tie] * nq_cell_weight(shape->tiling, shape->layer, a, b,
                                                      *window->set_of_kind[kind], *set_d[tie]);
  return thirds;
}

nq_u128 nq_row_set_numerator(nq_window *window, int step, nq_set moving, int row_set) {
  const nq_shape *shape = &window->shape;
  const nq_set rows[] = {shape->fixed_rows.set[row_set], moving};
  const nq_set a = rows[shape->fixed_parity], b = rows[!shape->fixed_parity];
  assert(a.level == shape->level); // the sets c were given their kinds by comparing with this level
  return weighed(window, nq_products_of(window, step) + row_set, a, b);
}

nq_u128 nq_window_numerator(nq_window *window, int step, nq_set moving) {
  nq_u128 thirds = 0;
  for (int i = 0; i < window->shape.fixed_rows.count; i++)
    thirds += nq_row_set_numerator(window, step, moving, i);
  return thirds;
}

const uint32_t *nq_window_read(nq_window *window, int colour, int row_set, nq_worker *worker) {
  assert(window->shape.is_read_out);
  const nq_colour *own = &window->colour[colour];
  window->shape.backend->read(window, colour, own->place_of[row_set], own->read_out, worker);
  return own->read_out;
}
