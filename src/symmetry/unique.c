#include "symmetry/unique.h"

#include "symmetry/turns.h"

nq_status nq_count_turns(int n, const nq_options *options, nq_fixed *fixed) {
  const nq_status status = nq_count_fixed(n, NQ_QUARTER_TURN, options, &fixed->quarter_turn);
  return status == NQ_OK ? nq_count_fixed(n, NQ_HALF_TURN, options, &fixed->half_turn) : status;
}

// Burnside's lemma: the classes are the mean, over the 8 symmetries, of the solutions that each
// fixes. A reflection fixes none, since a queen attacks its image, except on the 1 x 1 board.
bool nq_unique_count(int n, nq_u128 all, nq_fixed fixed, nq_u128 *unique) {
  const nq_u128 by_reflections = n == 1 ? 4 * all : 0;
  const nq_u128 sum = all + fixed.half_turn + 2 * (nq_u128)fixed.quarter_turn + by_reflections;
  *unique = sum / 8;
  return sum % 8 == 0;
}

bool nq_is_first_of_class(int n, const int *columns) {
  enum { MIRROR = 1, FLIP = 2, TRANSPOSE = 4 };
  int rows[NQ_MAX_N];
  for (int row = 0; row < n; row++) rows[columns[row]] = row;
  for (int symmetry = 1; symmetry < 8; symmetry++) {
    const int *const source = symmetry & TRANSPOSE ? rows : columns;
    int difference = 0;
    for (int row = 0; row < n && !difference; row++) {
      const int column = source[symmetry & FLIP ? n - 1 - row : row];
      difference = (symmetry & MIRROR ? n - 1 - column : column) - columns[row];
    }
    if (difference < 0) return false;
  }
  return true;
}
