// Burnside's lemma for the board's 8 symmetries.
#pragma once

#include "core/u128.h"

typedef struct {
  uint64_t half_turn, quarter_turn; // how many solutions each turn leaves unchanged
} nq_fixed;

// The sum, over the symmetries of the empty n x n board, of the solutions that each one fixes. It
// is 8 times the number of classes of solutions. The identity fixes all, and there are two quarter
// turns. A reflection fixes none, since a queen attacks its image, except on the 1 x 1 board.
static inline nq_u128 nq_burnside_sum(int n, nq_u128 all, nq_fixed fixed) {
  const nq_u128 by_reflections = n == 1 ? 4 * all : 0;
  return all + fixed.half_turn + 2 * (nq_u128)fixed.quarter_turn + by_reflections;
}
