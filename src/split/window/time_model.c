#include "split/window/time_model.h"

#include <math.h>

static double crowding(const nq_side *fixed, const nq_side *moving) {
  return (double)(fixed->queens + moving->queens) / fixed->lattice->n;
}

// It is fitted to joins from N = 19 to 28.
double nq_hit_rate(const nq_side *fixed, const nq_side *moving) {
  const double attack = (2.6 + 5.9 * pow(crowding(fixed, moving), 2)) / fixed->lattice->n;
  return pow(1 + attack + attack * attack / 2, -fixed->queens * moving->queens);
}

// The dense join pays less for each moving list and has more meetings in it, so it needs short
// lists and many hits. The limits are where the joins were measured to break even. One join serves
// a whole colour, since the hits are spread evenly over its column sets.
nq_method nq_best_method(const nq_side *fixed, const nq_side *moving) {
  enum { LONGEST_LIST = 31, MOST_PAIRS_PER_HIT = 1000 };
  const bool suits_dense = nq_mean_list_length(moving) < LONGEST_LIST &&
                           nq_hit_rate(fixed, moving) * MOST_PAIRS_PER_HIT > 1;
  return suits_dense ? NQ_DENSE : NQ_SPARSE;
}

// On a board of odd size the first colour has one queen fewer on the odd rows, and so lists that
// are about a quarter as long. To fix those is up to 1.2 times as fast, since each block pays for
// every moving list. On smaller boards it is slower.
int nq_best_fixed_parity(const nq_tiling *tiling) {
  enum { LEAST_OPEN_ROWS = 23 };
  return tiling->lattice[0][0].n % 2 && nq_open_rows(tiling) >= LEAST_OPEN_ROWS ? NQ_ODD : NQ_EVEN;
}

// The colour has the edge line in this share of the sets, and then no fold helps.
static double share_with_edge(const nq_tiling *tiling, int queens) {
  return tiling->symmetry.folds ? 2.0 * queens / tiling->lattice[0][0].n : 1;
}

// The folds pair off nearly all the other sets.
double nq_share_of_lists(const nq_tiling *tiling, int queens) {
  return (1 + share_with_edge(tiling, queens)) / 2;
}

// The share of the fills that the row folds leave. In a chain one applies at every step but the
// first.
static double share_of_fills(const nq_tiling *tiling, const nq_tile *tile, int queens) {
  const double with_edge = share_with_edge(tiling, queens);
  const double steps = (double)tile->rows[NQ_ODD].count / (double)nq_tasks_in(tile);
  return with_edge + (1 - with_edge) / (tiling->listing == NQ_IN_CHAINS ? steps : 2);
}

// The share of the meetings that the sieve leaves, when it sorts into that many bundles or blocks.
static double left_by_sieve(double groups, double left_by_doubling) {
  return pow(left_by_doubling, log2(fmax(groups, 1)));
}

// The sparse join's sieve saves more on a more crowded colour. The curve is fitted to fills from
// N = 19 to 28, and the line that continues it to those of N = 30.
static double left_by_doubling_blocks(double crowding) {
  return crowding < 0.55 ? 1 - 0.79 * crowding * crowding : 1.19 - 0.78 * crowding;
}

// Nanoseconds on a Zen 3 core with AVX2, fitted to fills from N = 19 to 28, as are the sieve's
// rates. A list here is a moving list, and it is paid for once for each block.
static const double DENSE_MEETING = 2.9, DENSE_LIST = 10, SPARSE_MEETING = 6, QUEUED_HIT = 3.3,
                    TALLIED_LIST = 25, TABLES = 1000;

// Likewise for writing a moving placement, for starting a moving list, and for each count of the
// matrix, which is cleared and multiplied.
static const double WRITTEN_PLACEMENT = 3, WRITTEN_LIST = 60, COUNT = 0.55;

// And for a partial placement that leads nowhere. On a crowded board these can outweigh the joins.
static const double DEAD_END = 8;

// The size of one fill.
typedef struct {
  nq_side fixed, moving;
  double fixed_lists, fixed_length, moving_lists, moving_placements;
} fill;

static double join_nanoseconds(const fill *fill) {
  const double tables = TABLES * ceil(fill->moving_lists / NQ_SLAB_LISTS);
  if (nq_best_method(&fill->fixed, &fill->moving) == NQ_DENSE) {
    const double blocks = fill->fixed_lists * (fill->fixed_length + NQ_BUNDLE / 2.0) / NQ_BLOCK;
    const double meetings =
        fill->moving_placements * left_by_sieve(fill->fixed_length / NQ_BUNDLE, 0.8);
    return blocks * (tables + meetings * DENSE_MEETING + fill->moving_lists * DENSE_LIST);
  }
  const double blocks = fill->fixed_lists * fill->fixed_length / NQ_BLOCK;
  const double left_by_doubling = left_by_doubling_blocks(crowding(&fill->fixed, &fill->moving));
  const double meetings = fill->moving_placements * left_by_sieve(blocks, left_by_doubling);
  const double hits = NQ_BLOCK * fill->moving_placements * nq_hit_rate(&fill->fixed, &fill->moving);
  const double queued = hits * QUEUED_HIT, tallied = fill->moving_lists * TALLIED_LIST;
  // Each block takes the cheaper of the two, and blocks differ widely. So the mean is well below
  // both where they are alike, and close to the smaller where they are not.
  const double recorded = queued * tallied / (queued + tallied);
  return blocks * (tables + meetings * SPARSE_MEETING + recorded);
}

// The odd row sets are too many to go through for every tile, so they get the mean.
static double list_length(const nq_side *side, const nq_tile *tile) {
  return side->lattice->row_parity == NQ_EVEN ? nq_list_length(side, tile->rows[NQ_EVEN])
                                              : nq_mean_list_length(side);
}

// One colour's time for all the tile's tasks. If the odd rows are fixed, each task loads its own.
static double colour_nanoseconds(const nq_tiling *tiling, const nq_tile *tile, int colour) {
  const int fixed = nq_best_fixed_parity(tiling);
  const double loads = fixed == NQ_ODD ? (double)nq_tasks_in(tile) : 1;
  const nq_shape shape = {.tiling = tiling,
                          .layer = tile->layer,
                          .fixed_parity = fixed,
                          .fixed_rows = tile->rows[fixed],
                          .columns = {tile->columns[0], tile->columns[1]}};
  fill fill = {.fixed = nq_fixed_side(&shape, colour), .moving = nq_moving_side(&shape, colour)};
  const double joined = nq_share_of_lists(tiling, fill.moving.queens);
  const double lists = (double)(nq_sets_in_each(tiling) * nq_fixed_lists(&shape, colour)) / loads;
  fill.fixed_lists = joined * lists;
  fill.fixed_length = list_length(&fill.fixed, tile);
  fill.moving_lists = joined * fill.moving.columns.count;
  fill.moving_placements = fill.moving_lists * list_length(&fill.moving, tile);
  const double fills = share_of_fills(tiling, tile, fill.moving.queens) * nq_sets_in_each(tiling) *
                       tile->rows[!fixed].count * loads;
  const double dead_ends = loads * fill.fixed_lists * nq_extra_dead_ends(&fill.fixed) +
                           fills * fill.moving_lists * nq_extra_dead_ends(&fill.moving);
  return dead_ends * DEAD_END +
         fills * (fill.moving_placements * WRITTEN_PLACEMENT + fill.moving_lists * WRITTEN_LIST +
                  lists * fill.moving.columns.count * COUNT + join_nanoseconds(&fill));
}

double nq_task_seconds(const nq_tiling *tiling, const nq_tile *tile) {
  if (!tile->layer->can_have_solutions || !nq_tasks_in(tile)) return 0;
  const double all = colour_nanoseconds(tiling, tile, 0) + colour_nanoseconds(tiling, tile, 1);
  return all * 1e-9 / (double)nq_tasks_in(tile);
}
