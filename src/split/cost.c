#include "split/cost.h"

#include "core/bits.h"
#include "split/window.h"

static double power(double base, int exponent) {
  double result = 1;
  while (exponent-- > 0) result *= base;
  return result;
}

// The share of the open rows' and columns' squares that are allowed.
static double openness(const nq_lattice *lattice) {
  int allowed = 0;
  for (int row = 0; row < NQ_MAX_WIDTH; row++) allowed += nq_popcount(lattice->allowed[row]);
  return allowed ? (double)allowed /
                       (nq_popcount(lattice->open_rows) * nq_popcount(lattice->open_columns))
                 : 0;
}

// The permutations, times the chance that each pair of queens is at peace. Pairs are not quite
// independent, and the correction is fitted to lists from N = 19 to 28.
double nq_placements_per_set(const nq_side *side) {
  const double width = NQ_MAX(side->lattice->n / 2.0, 4), crowding = side->queens / width;
  const double attack = 2 * (2 * width - 1) / (3 * width * (width - 1));
  const double peace = 1 - attack * (1.02 + 0.2 * crowding * crowding);
  double placements = power(peace, side->queens * (side->queens - 1) / 2) *
                      power(openness(side->lattice), side->queens);
  for (int queen = 2; queen <= side->queens; queen++) placements *= queen;
  return placements;
}

// The chance that a fixed and a moving placement are a hit, fitted likewise.
double nq_hit_rate(const nq_side *fixed, const nq_side *moving) {
  const double n = fixed->lattice->n, crowding = (fixed->queens + moving->queens) / n;
  const double attack = (2.6 + 5.9 * crowding * crowding) / n;
  return 1 / power(1 + attack + attack * attack / 2, fixed->queens * moving->queens);
}

// The dense join pays less for each matrix column and has more meetings in it, so it needs short
// columns and many hits. The limits are where the joins were measured to break even.
bool nq_prefers_dense(const nq_side *fixed, const nq_side *moving) {
  enum { MOST_IN_COLUMN = 31, MOST_PAIRS_PER_HIT = 1000 };
  return nq_placements_per_set(moving) < MOST_IN_COLUMN &&
         nq_hit_rate(fixed, moving) * MOST_PAIRS_PER_HIT > 1;
}

// The share of meetings that the sieve leaves, when it has `groups` bundles or blocks to sort into.
static double left_by_sieve(double groups, double left_by_doubling) {
  double left = 1;
  while (groups >= 2) {
    left *= left_by_doubling;
    groups /= 2;
  }
  return groups > 1 ? left * (1 - (groups - 1) * (1 - left_by_doubling)) : left;
}

// Nanoseconds on a Zen 3 core with AVX2.
static const double DENSE_MEETING = 2.7, DENSE_COLUMN = 9, SPARSE_MEETING = 8, SPARSE_HIT = 2,
                    TABLES = 200, LISTING = 7, LISTED_SET = 60, CELL = 0.25;

static double fill_cost(const nq_side *fixed, const nq_side *moving, double tile) {
  const double rows = tile * fixed->columns.count, columns = moving->columns.count;
  const double per_row = nq_placements_per_set(fixed);
  const double movers = columns * nq_placements_per_set(moving);
  const double either_way = movers * LISTING + columns * LISTED_SET + rows * columns * CELL;
  if (nq_prefers_dense(fixed, moving)) {
    const double blocks = rows * (per_row + NQ_BUNDLE / 2.0) / NQ_BLOCK;
    const double meetings = movers * left_by_sieve(per_row / NQ_BUNDLE, 0.77);
    return either_way + blocks * (TABLES + meetings * DENSE_MEETING + columns * DENSE_COLUMN);
  }
  const double blocks = rows * per_row / NQ_BLOCK;
  const double crowding = (double)(fixed->queens + moving->queens) / fixed->lattice->n;
  const double meetings = movers * left_by_sieve(blocks, 1 - 0.7 * crowding * crowding);
  const double hits = rows * per_row * movers * nq_hit_rate(fixed, moving);
  return either_way + blocks * (TABLES + meetings * SPARSE_MEETING) + hits * SPARSE_HIT;
}

double nq_task_cost(const nq_scheme *scheme, const nq_tile *tile) {
  if (!tile->layer->can_have_solutions) return 0;
  const nq_window_shape whole = {.layer = tile->layer,
                                 .columns = {tile->columns[0], tile->columns[1]}};
  const bool folds = scheme->symmetry == NQ_EVEN_SYMMETRY;
  double for_odd_set = 0;
  for (int half = 0; half < 2; half++) {
    const nq_side fixed = nq_side_of(scheme, &whole, NQ_EVEN, half);
    const nq_side moving = nq_side_of(scheme, &whole, NQ_ODD, !half);
    // A fold fills the half again only if its colour has the last row.
    const double fills = folds ? 1 + 2.0 * moving.queens / moving.lattice->n : 1;
    for_odd_set += fills * fill_cost(&fixed, &moving, tile->rows[NQ_EVEN].count * (folds ? 2 : 1));
  }
  return for_odd_set * tile->rows[NQ_ODD].count / (double)(tile[1].first_task - tile->first_task) *
         1e-9;
}
