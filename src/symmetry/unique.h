// Solutions up to rotation and reflection.
#pragma once

#include "core/u128.h"

typedef struct {
  uint64_t half_turn, quarter_turn; // the solutions that each one fixes
} nq_fixed;

// Counts both on the empty n x n board. Of the options, the threads and the callbacks apply.
nq_status nq_count_turns(int n, const nq_options *options, nq_fixed *fixed);

// The published counts, which exist for every n. They check a result and never supply one.
nq_fixed nq_known_turns(int n);

// The number of classes among `all` solutions. False if the three counts cannot all be right.
bool nq_unique_count(int n, nq_u128 all, nq_fixed fixed, nq_u128 *unique);

// True if none of the solution's images comes before it in lexicographic order.
bool nq_is_first_of_class(int n, const int *columns);
