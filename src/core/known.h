// Published counts. They check a result and never supply one.
#pragma once

#include "core/burnside.h"

typedef struct {
  nq_u128 count;
  const char *source;
} nq_known;

// False if no count has been published for this board.
bool nq_known_count(const nq_board *board, nq_known *known);

// The numbers of solutions that a half turn and a quarter turn leave unchanged, on the empty board.
// They have been published for every n up to NQ_MAX_N.
nq_fixed nq_known_turns(int n);
