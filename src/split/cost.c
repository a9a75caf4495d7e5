#include "split/cost.h"

#include "split/window.h"
#include "util/bits.h"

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

static double width_of(const nq_side *side) { return NQ_MAX(side->lattice->n / 2.0, 4); }

static double mean_distance(const nq_side *side) { return (width_of(side) + 1) / 3; }

// The chance that two queens so many rows apart share no diagonal. Pairs are not quite independent,
// and the correction is fitted to lists from N = 19 to 28.
static double peace(const nq_side *side, double distance) {
  const double width = width_of(side), crowding = side->queens / width;
  const double attack = 2 * (width - distance) / (width * (width - 1));
  return 1 - attack * (1.02 + 0.2 * crowding * crowding);
}

// The permutations, times the chance that every pair of queens is at peace.
double nq_placements_per_set(const nq_side *side) {
  double placements =
      power(peace(side, mean_distance(side)), side->queens * (side->queens - 1) / 2) *
      power(openness(side->lattice), side->queens);
  for (int queen = 2; queen <= side->queens; queen++) placements *= queen;
  return placements;
}

double nq_richness(const nq_side *side, nq_sets rows) {
  double by_distance[NQ_MAX_WIDTH], sum = 0;
  for (int distance = 1; distance < NQ_MAX_WIDTH; distance++)
    by_distance[distance] = peace(side, distance) / peace(side, mean_distance(side));
  for (const nq_set *set = rows.set; set < rows.set + rows.count; set++) {
    double product = 1;
    for (unsigned own = nq_lattice_row_set(side->lattice, set->members); own; own &= own - 1)
      for (unsigned other = own & (own - 1); other; other &= other - 1)
        product *= by_distance[nq_lowest(other) - nq_lowest(own)];
    sum += product;
  }
  return sum / rows.count;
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

// Nanoseconds on a Zen 3 core with AVX2, fitted to fills from N = 19 to 28, as are the sieve's
// rates.
static const double DENSE_MEETING = 2.9, DENSE_COLUMN = 10, SPARSE_MEETING = 6, QUEUED_HIT = 3.3,
                    TALLIED_COLUMN = 25, BLOCK = 1000, LISTING = 3, LISTED_SET = 60, CELL = 0.55;

// The matrix has `rows` rows of `per_row` placements, and `columns` of its columns are joined.
static double join_cost(const nq_side *fixed, const nq_side *moving, double rows, double per_row,
                        double columns) {
  const double movers = columns * nq_placements_per_set(moving);
  const int slabs = NQ_DIVIDE_UP((int)columns, NQ_SLAB_COLUMNS);
  const double per_block = BLOCK * NQ_MAX(slabs, 1);
  if (nq_prefers_dense(fixed, moving)) {
    const double blocks = rows * (per_row + NQ_BUNDLE / 2.0) / NQ_BLOCK;
    const double meetings = movers * left_by_sieve(per_row / NQ_BUNDLE, 0.8);
    return blocks * (per_block + meetings * DENSE_MEETING + columns * DENSE_COLUMN);
  }
  const double blocks = rows * per_row / NQ_BLOCK;
  const double crowding = (double)(fixed->queens + moving->queens) / fixed->lattice->n;
  const double meetings = movers * left_by_sieve(blocks, 1 - 0.79 * crowding * crowding);
  const double queued = NQ_BLOCK * movers * nq_hit_rate(fixed, moving) * QUEUED_HIT;
  const double tallied = columns * TALLIED_COLUMN;
  // Each block takes the cheaper way, and blocks vary widely: hence a soft minimum.
  return blocks * (per_block + meetings * SPARSE_MEETING + queued * tallied / (queued + tallied));
}

static double half_cost(const nq_split_scheme *scheme, const nq_tile *tile, int half) {
  const nq_window_shape whole = {.layer = tile->layer,
                                 .columns = {tile->columns[0], tile->columns[1]}};
  const nq_side fixed = nq_side_of(scheme, &whole, NQ_EVEN, half);
  const nq_side moving = nq_side_of(scheme, &whole, NQ_ODD, !half);
  // A share queens / (n / 2) of the sets gives this colour the edge, and a fold spares half of the
  // rest. That goes for the columns of a fill, and for the fills.
  const bool folds = scheme->symmetry == NQ_EVEN_SYMMETRY;
  const double unspared = folds ? 0.5 + (double)moving.queens / moving.lattice->n : 1;
  const double sets_in_each = folds ? 2 : 1; // see nq_tile

  const double rows = sets_in_each * tile->rows[NQ_EVEN].count * fixed.columns.count;
  const double per_row = nq_placements_per_set(&fixed) * nq_richness(&fixed, tile->rows[NQ_EVEN]);
  const double columns = unspared * moving.columns.count;
  const double fill = columns * (nq_placements_per_set(&moving) * LISTING + LISTED_SET) +
                      rows * moving.columns.count * CELL +
                      join_cost(&fixed, &moving, rows, per_row, columns);
  return fill * unspared * sets_in_each * tile->rows[NQ_ODD].count;
}

double nq_task_cost(const nq_split_scheme *scheme, const nq_tile *tile) {
  if (!tile->layer->can_have_solutions) return 0;
  const double tasks = (double)(tile[1].first_task - tile->first_task);
  return (half_cost(scheme, tile, 0) + half_cost(scheme, tile, 1)) / tasks * 1e-9;
}
