// Published counts. They check a result and never supply one.
#pragma once

#include "core/u128.h"

typedef struct {
  nq_u128 count;
  const char *source;
} nq_known;

// False if no count has been published for this board.
bool nq_known_count(const nq_board *board, nq_known *known);

// What the count must be modulo 8, from the published numbers of symmetric solutions. False for a
// board that is not empty, or is below N = 26. This tests symmetry weights, and little else.
bool nq_known_residue(const nq_board *board, unsigned *residue);
