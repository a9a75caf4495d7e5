// Published counts. They check a result and never supply one.
#pragma once

#include "core/burnside.h"

typedef struct {
  nq_u128 count;
  const char *source;
} nq_known;

// False if no count has been published for this board.
bool nq_known_count(const nq_board *board, nq_known *known);

// These have been published for every n.
nq_fixed nq_known_turns(int n);
