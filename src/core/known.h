// Published counts. They check a result and never supply one.
#pragma once

#include "core/u128.h"

typedef struct {
  nq_u128 count;
  const char *source;
} nq_known;

// False if no count has been published for this board.
bool nq_known_count(const nq_board *board, nq_known *known);

typedef struct {
  uint64_t half_turn, quarter_turn; // the solutions that each one fixes
} nq_fixed;

// These have been published for every n.
nq_fixed nq_known_turns(int n);

// What the count must be modulo 8, from the published numbers of symmetric solutions. False for a
// board that is not empty, and for N = 1. This tests symmetry weights, and little else.
bool nq_known_residue(const nq_board *board, unsigned *residue);
