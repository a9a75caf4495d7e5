#include "split/window/window.h"

#include "split/window/layout.h"
#include "split/window/time_model.h"

#include <assert.h>
#include <string.h>

// ---- Opening ----

static const nq_columns *fixed_columns(const nq_window *window, int colour) {
  return &window->columns[nq_fixed_columns(&window->shape, colour)];
}

static const nq_columns *moving_columns(const nq_window *window, int colour) {
  return fixed_columns(window, !colour);
}

static void trace_skipped_counts(nq_window *window, int colour) {
  const nq_columns *fixed = fixed_columns(window, colour), *moving = moving_columns(window, colour);
  uint32_t *from = window->colour[colour].skipped_from;
  for (int set = nq_first_skipped(fixed); set < nq_first_copied(fixed); set++)
    for (int list = 0; list < nq_first_copied(moving); list++) {
      int in_fixed = set, in_moving = list;
      nq_find_joined_pair(fixed, moving, &in_fixed, &in_moving);
      *from++ = (uint32_t)nq_matrix_index(&window->colour[colour].matrix, in_fixed, in_moving);
    }
}

static void open_section(nq_window *window, int colour, int section, nq_worker *worker) {
  const nq_shape *shape = &window->shape;
  const nq_columns *moving = moving_columns(window, colour);
  nq_colour *own = &window->colour[colour];
  nq_filler *filler = &own->filler[section];
  *filler = (nq_filler){&own->load[section], nq_moving_side(shape, colour), &own->matrix};
  filler->moving.columns = (nq_sets){moving->set, nq_first_copied(moving)};
  if (nq_is_shared(shape, colour)) return;
  nq_describe_load(&own->load[section], shape, colour, section, fixed_columns(window, colour),
                   filler->moving.columns.count);
  nq_make_load(&own->load[section], &window->buffers.fixed_lister, worker);
}

// The joins read a little way past their own counts, so the whole matrix must start as zeros.
static void open_colour(nq_window *window, int colour, nq_worker *worker) {
  for (int i = 0; i < NQ_MAX_TASK_SETS; i++) window->colour[colour].place_of[i] = i;
  if (!nq_watch_poll(worker->watch)) nq_matrix_clear(&window->colour[colour].matrix);
  if (!nq_watch_poll(worker->watch)) trace_skipped_counts(window, colour);
  for (int section = 0; section < nq_sections(&window->shape); section++)
    open_section(window, colour, section, worker);
}

static void open_afresh(nq_window *window, nq_shape shape, nq_worker *worker) {
  assert(shape.fixed_rows.count > 0 && shape.fixed_rows.count <= NQ_MAX_TASK_SETS);
  assert(shape.columns[NQ_EVEN].count > 0 && shape.columns[NQ_ODD].count > 0);
  shape.fixed_rows.set = memcpy(window->fixed_rows, shape.fixed_rows.set,
                                (size_t)shape.fixed_rows.count * sizeof(nq_set));
  window->shape = shape;
  nq_lay_out(window, worker);
  for (int parity = 0; parity < 2; parity++)
    nq_order_columns(&window->columns[parity], &shape, parity);
  for (int colour = 0; colour < 2; colour++) open_colour(window, colour, worker);
  window->is_loaded = !nq_watch_has_ended(worker->watch);
}

nq_window *nq_window_open(nq_worker *worker, nq_shape shape, const nq_load shared[]) {
  nq_window *window = worker->scratch;
  if (!window->is_loaded || !nq_is_same_shape(&window->shape, &shape))
    open_afresh(window, shape, worker);
  for (int colour = 0; colour < 2; colour++)
    for (int section = 0; nq_is_shared(&shape, colour) && section < nq_sections(&shape); section++)
      window->colour[colour].filler[section].load = &shared[section];
  return window;
}

// ---- Filling ----

// The skipped lists go first, since some of the other copies are from them.
void nq_window_unfold(nq_window *window, int colour, int index) {
  const nq_columns *fixed = fixed_columns(window, colour), *moving = moving_columns(window, colour);
  const nq_section section = nq_section_of(&window->shape, index);
  const int joined = nq_first_copied(moving);
  nq_matrix *matrix = &window->colour[colour].matrix;
  for (long place = section.first; place < section.first + section.count; place++) {
    const long first = place * fixed->count;
    for (long i = 0; i < fixed->skipped; i++)
      nq_matrix_gather(matrix, nq_matrix_index(matrix, first + nq_first_skipped(fixed) + i, 0),
                       nq_matrix_index(matrix, first, 0),
                       window->colour[colour].skipped_from + i * joined, joined);
    for (int set = 0; moving->copied && set < fixed->count; set++)
      nq_matrix_copy(matrix, nq_matrix_index(matrix, first + set, joined),
                     nq_matrix_index(matrix, first + fixed->reversal[set], moving->tied),
                     moving->copied);
  }
}

static void fill_section(nq_window *window, int colour, int index, uint16_t moving_rows,
                         nq_worker *worker) {
  assert(window->is_loaded || nq_watch_has_ended(worker->watch));
  const nq_section section = nq_section_of(&window->shape, index);
  nq_colour *own = &window->colour[colour];
  nq_filler *filler = &own->filler[index];
  for (int i = section.first; i < section.first + section.count; i++) own->place_of[i] = i;
  if (nq_watch_poll(worker->watch)) return;
  nq_filler_clear(filler);
  nq_filler_add(filler, moving_rows, 0, nq_filler_slabs(filler, &window->buffers), &window->buffers,
                worker);
  if (!nq_watch_has_ended(worker->watch)) nq_window_unfold(window, colour, index);
}

void nq_window_fill(nq_window *window, int colour, uint16_t moving_rows, nq_worker *worker) {
  window->colour[colour].matrix.carried = false;
  for (int section = 0; section < nq_sections(&window->shape); section++)
    fill_section(window, colour, section, moving_rows, worker);
}

// A fill writes to its section's own places. So the counts of the section that is kept must first
// leave those, for the places of its own that it does not hold already.
static void gather_section(nq_window *window, int colour, nq_section kept) {
  nq_colour *own = &window->colour[colour];
  const long counts = nq_matrix_index(&own->matrix, fixed_columns(window, colour)->count, 0);
  const uint32_t own_places = nq_low_bits(kept.count) << kept.first;
  uint32_t unused = own_places;
  for (int i = kept.first; i < kept.first + kept.count; i++) unused &= ~(1U << own->place_of[i]);
  for (int i = kept.first; i < kept.first + kept.count; i++) {
    if (own_places >> own->place_of[i] & 1) continue;
    assert(unused);
    nq_matrix_copy(&own->matrix, nq_lowest(unused) * counts, own->place_of[i] * counts, counts);
    own->place_of[i] = nq_lowest(unused);
    unused &= unused - 1;
  }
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
  if (!fills || nq_watch_has_ended(worker->watch)) return;
  gather_section(window, colour, nq_section_of(shape, !to_fill));
  fill_section(window, colour, to_fill, moving_rows, worker);
}

// ---- Reading the matrices ----

static nq_submatrix counts_for(const nq_window *window, int colour, int row_set) {
  const nq_colour *own = &window->colour[colour];
  return (nq_submatrix){&own->matrix,
                        (long)own->place_of[row_set] * fixed_columns(window, colour)->count};
}

uint32_t nq_window_count(const nq_window *window, int colour, int row_set,
                         const int column_set[2]) {
  const int fixed = nq_fixed_columns(&window->shape, colour);
  const nq_submatrix counts = counts_for(window, colour, row_set);
  return nq_matrix_count(counts.matrix, counts.first + column_set[fixed], column_set[!fixed]);
}

// The weight is the same for all the tied sets d, and for all the others. So each of the two runs
// is summed first, for each c, and then weighted.
nq_u128 nq_window_numerator(const nq_window *window, nq_kernel kernel, int row_set, nq_set moving) {
  const nq_shape *shape = &window->shape;
  const nq_set rows[] = {shape->fixed_rows.set[row_set], moving};
  const nq_set a = rows[shape->fixed_parity], b = rows[!shape->fixed_parity];
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  const int fixes_c = nq_fixed_columns(shape, 0) == NQ_EVEN ? 0 : 1;
  const nq_submatrix by_c = counts_for(window, fixes_c, row_set);
  const nq_submatrix by_d = counts_for(window, !fixes_c, row_set);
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
