#include "split/placements/side.h"

#include "split/placements/lister.h"
#include "util/bits.h"

#include <math.h>

// The share of the open rows' and columns' squares that are allowed.
static double openness(const nq_lattice *lattice) {
  int allowed = 0;
  for (int row = 0; row < NQ_MAX_WIDTH; row++) allowed += nq_popcount(lattice->allowed[row]);
  return allowed ? (double)allowed /
                       (nq_popcount(lattice->open_rows) * nq_popcount(lattice->open_columns))
                 : 0;
}

static double width_of(const nq_side *side) { return fmax(side->lattice->n / 2.0, 4); }

static double mean_distance(const nq_side *side) { return (width_of(side) + 1) / 3; }

// The chance that two queens so many rows apart share no diagonal. Pairs are not quite independent,
// and the correction is fitted to lists from N = 19 to 28.
static double peace(const nq_side *side, double distance) {
  const double width = width_of(side), crowding = side->queens / width;
  const double attack = 2 * (width - distance) / (width * (width - 1));
  return 1 - attack * (1.02 + 0.2 * crowding * crowding);
}

// The number of permutations, times the chance that no two queens attack each other and that no
// queen is on a blocked square.
double nq_mean_list_length(const nq_side *side) {
  const int pairs = side->queens * (side->queens - 1) / 2;
  double placements =
      pow(peace(side, mean_distance(side)), pairs) * pow(openness(side->lattice), side->queens);
  for (int queen = 2; queen <= side->queens; queen++) placements *= queen;
  return placements;
}

// This corrects the mean length, by using the true distance of each pair of rows in place of the
// mean distance.
double nq_list_length(const nq_side *side, nq_sets rows) {
  double by_distance[NQ_MAX_WIDTH], sum = 0;
  for (int distance = 1; distance < NQ_MAX_WIDTH; distance++)
    by_distance[distance] = peace(side, distance) / peace(side, mean_distance(side));
  for (const nq_set *set = rows.set; set < rows.set + rows.count; set++) {
    double product = 1;
    for (unsigned own = nq_own_rows(side->lattice, set->members); own; own &= own - 1)
      for (unsigned other = own & (own - 1); other; other &= other - 1)
        product *= by_distance[nq_lowest(other) - nq_lowest(own)];
    sum += product;
  }
  return nq_mean_list_length(side) * sum / rows.count;
}

// A blocked square thins out the whole placements more than the partial ones that lead to them.
double nq_extra_dead_ends(const nq_side *side) {
  const double open = openness(side->lattice), at_peace = peace(side, mean_distance(side));
  double partial = 1, extra = 0;
  for (int row = 0; row < side->queens - NQ_TAIL_ROWS; row++) {
    partial *= (side->queens - row) * pow(at_peace, row);
    extra += partial * (pow(open, row + 1) - pow(open, side->queens));
  }
  return extra;
}
