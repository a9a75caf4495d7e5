// The CPU's side of a window. It does each step at once, on matrices of 15-bit digits.
#include "split/window/backend.h"

#include "split/window/time_model.h"

#include <assert.h>
#include <string.h>

// Each block fills its tables again for every slab, so short slabs are slow. The slab and its
// survivors get a sixteenth of the scratch memory. If the store is not in the scratch memory, they
// may have up to a quarter, but only if a whole slab of the moving lists needs that much.
static long slab_words(const nq_shape *shape, size_t scratch_bytes) {
  const double MARGIN = 1.1;
  const long all = (long)(scratch_bytes / ((1 + NQ_SURVIVORS_PER_WORD) * sizeof(uint64_t)));
  if (shape->own_store_bytes) return all / 16;
  const nq_side moving = nq_moving_side(shape, shape->stored_colour);
  const long whole_slab = (long)(MARGIN * NQ_SLAB_LISTS * nq_mean_list_length(&moving));
  return NQ_MAX(all / 16, NQ_MIN(whole_slab, all / 4));
}

// The joins read a little way past their own counts, so each whole matrix must start as zeros.
static void open_window(nq_window *window, nq_worker *worker) {
  for (int colour = 0; colour < 2 && !nq_watch_poll(worker->watch); colour++)
    nq_matrix_clear(&window->colour[colour].matrix);
}

// ---- Filling ----

// The blocks say where each list's counts lie, so a section is always filled in its own half of the
// matrix. Some counts of the section that we are keeping may lie there, so move them to the free
// places of the other half.
static void move_to_own_places(nq_window *window, int colour, nq_section kept) {
  nq_colour *own = &window->colour[colour];
  const long counts = nq_counts_in_place(window, colour);
  const uint32_t own_places = nq_low_bits(kept.count) << kept.first;
  uint32_t unused = own_places & ~nq_places_of(own, kept);
  for (int i = kept.first; i < kept.first + kept.count; i++) {
    if (own_places >> own->place_of[i] & 1) continue;
    assert(unused);
    nq_matrix_copy(&own->matrix, nq_lowest(unused) * counts, own->place_of[i] * counts, counts);
    own->place_of[i] = nq_lowest(unused);
    unused &= unused - 1;
  }
}

static void clear(nq_window *window, int colour, int index) {
  const nq_section section = nq_section_of(&window->shape, index);
  const long lists = nq_fixed_columns_of(window, colour)->count;
  nq_colour *own = &window->colour[colour];
  move_to_own_places(window, colour, nq_other_section(&window->shape, index));
  for (int i = section.first; i < section.first + section.count; i++) own->place_of[i] = i;
  nq_matrix_clear_lists(&own->matrix, section.first * lists, section.count * lists);
}

static void join_slab(const nq_filler *filler, const nq_join *join, nq_buffers *buffers) {
  (void)filler, (void)buffers;
  nq_join_slab(join);
}

// The skipped fixed lists are filled in first, since some counts of the copied moving lists come
// from them.
static void unfold(nq_window *window, int colour, int index, nq_worker *worker) {
  (void)worker;
  const nq_columns *fixed = nq_fixed_columns_of(window, colour);
  const nq_columns *moving = nq_moving_columns_of(window, colour);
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

// ---- Using the matrices ----

static nq_submatrix counts_for(const nq_window *window, int colour, int row_set) {
  const nq_colour *own = &window->colour[colour];
  return (nq_submatrix){&own->matrix,
                        (long)own->place_of[row_set] * nq_fixed_columns_of(window, colour)->count};
}

static void multiply_row_set(const nq_window *window, int row_set, nq_kernel kernel,
                             nq_products *products) {
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  const int fixes_c = nq_colour_that_fixes(&window->shape, NQ_EVEN);
  const nq_submatrix by_c = counts_for(window, fixes_c, row_set);
  const nq_submatrix by_d = counts_for(window, !fixes_c, row_set);
  const int bounds[] = {[NQ_TIED] = 0, [NQ_UNTIED] = d->tied, d->count};
  memset(products, 0, sizeof *products);
  for (int tie = NQ_TIED; tie <= NQ_UNTIED; tie++) {
    if (bounds[tie] == bounds[tie + 1]) continue;
    nq_dot(kernel, by_c, by_d, c->count, bounds[tie], bounds[tie + 1], window->sums);
    for (int i = 0; i < c->count; i++) products->sum[window->kind_of_c[i]][tie] += window->sums[i];
  }
}

static void multiply(nq_window *window, int step, nq_worker *worker) {
  for (int i = 0; i < window->shape.fixed_rows.count && !nq_watch_poll(worker->watch); i++)
    multiply_row_set(window, i, worker->kernel, nq_products_of(window, step) + i);
}

static void pick(nq_window *window, int first, nq_worker *worker) {
  (void)worker;
  for (nq_pick *at = window->picks + first; at < window->picks + window->pick_count; at++)
    at->count = nq_count_at(&window->colour[at->colour].matrix, at->index);
}

static void read_place(const nq_window *window, int colour, int place, uint32_t *counts,
                       nq_worker *worker) {
  (void)worker;
  const nq_matrix matrix = window->colour[colour].matrix;
  const long length = nq_counts_in_place(window, colour);
  for (long i = 0; i < length; i++) counts[i] = nq_count_at(&matrix, place * length + i);
}

const nq_backend nq_cpu_backend = {.slab_words = slab_words,
                                   .sieve_words_per_word = NQ_SURVIVORS_PER_WORD,
                                   .pending_count_bytes = sizeof(uint8_t),
                                   .method_for = nq_best_method,
                                   .open = open_window,
                                   .clear = clear,
                                   .join = join_slab,
                                   .unfold = unfold,
                                   .multiply = multiply,
                                   .pick = pick,
                                   .read = read_place};
