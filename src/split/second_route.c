// The route of an audit. The fixed rows and the moving ones trade places, and no count is reused by
// a fold. The weights and the products have code of their own, and every window is spot-checked.
#include "split/route.h"
#include "split/spot_check.h"

// The cells of a window that have these row sets.
typedef struct {
  nq_set a, b;
  int fixed; // the index of the one that is fixed
} row_sets;

// A cell's weight, in thirds. The weight is the number of symmetries that the scheme uses, divided
// by how many of them take this cell to a cell that is counted.
static unsigned plain_thirds(const nq_shape *shape, nq_set a, nq_set b, nq_set c, nq_set d) {
  const nq_symmetry *rules = &shape->tiling->symmetry;
  const bool is_middle = 4 * shape->layer->k == shape->tiling->lattice[0][0].n;
  const struct {
    bool applies, image_is_counted;
  } rivals[] = {{rules->b_is_rival, b.level == a.level},
                {rules->c_is_rival, c.level == a.level},
                {rules->d_is_rival, d.level == a.level}},
    doublings[] = {{rules->a_up_to_reversal, a.is_palindrome},
                   {rules->c_up_to_reversal, c.is_palindrome},
                   {is_middle ? rules->halves_middle_layer : rules->pairs_layers, false}};
  unsigned symmetries = 1, counted = 1;
  for (int i = 0; i < 3; i++) {
    symmetries += rivals[i].applies;
    counted += rivals[i].applies && rivals[i].image_is_counted;
  }
  for (int i = 0; i < 3; i++) {
    if (doublings[i].applies) symmetries *= 2;
    if (doublings[i].applies && doublings[i].image_is_counted) counted *= 2;
  }
  return 3 * symmetries / counted;
}

// Weighs and multiplies the counts one cell at a time. The sets d are taken in groups only to keep
// their counts in the cache.
static nq_u128 plain_numerator(nq_window *window, row_sets rows, nq_worker *worker) {
  enum { AT_ONCE = 256 };
  const nq_columns *c = &window->columns[NQ_EVEN], *d = &window->columns[NQ_ODD];
  const int fixes_c = nq_colour_that_fixes(&window->shape, NQ_EVEN);
  const uint32_t *by_c = nq_window_read(window, fixes_c, rows.fixed, worker);
  const uint32_t *by_d = nq_window_read(window, !fixes_c, rows.fixed, worker);
  const long c_stride = window->colour[fixes_c].matrix.stride;
  const long d_stride = window->colour[!fixes_c].matrix.stride;
  nq_u128 thirds = 0;
  for (int first = 0; first < d->count; first += AT_ONCE)
    for (int i = 0; i < c->count; i++) {
      unsigned weight = 0;
      for (int j = first; j < NQ_MIN(first + AT_ONCE, d->count); j++) {
        if (j == first || d->set[j].level != d->set[j - 1].level)
          weight = plain_thirds(&window->shape, rows.a, rows.b, c->set[i], d->set[j]);
        thirds += (nq_u128)weight * by_c[i * c_stride + j] * by_d[j * d_stride + i];
      }
    }
  return thirds;
}

static nq_u128 count_window(nq_worker *worker, nq_window *window, nq_sets moving, uint64_t seed) {
  const nq_shape *shape = &window->shape;
  nq_spots spots;
  nq_begin_spots(&spots, worker, seed, moving, true);
  nq_u128 thirds = 0;
  for (int step = 0; step < moving.count; step++) {
    const nq_set own = moving.set[step];
    for (int colour = 0; colour < 2; colour++) nq_window_fill(window, colour, own.members, worker);
    nq_pick_spots(&spots, window, step, worker);
    nq_window_wait(window, worker);
    for (int i = 0; i < shape->fixed_rows.count; i++) {
      if (nq_watch_poll(worker->watch)) return 0;
      const nq_set sets[] = {shape->fixed_rows.set[i], own};
      thirds += plain_numerator(
          window, (row_sets){sets[shape->fixed_parity], sets[!shape->fixed_parity], i}, worker);
    }
  }
  nq_check_spots(&spots, window, worker);
  return thirds;
}

const nq_route nq_second_route = {nq_other_shape_of, count_window};
