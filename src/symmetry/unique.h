// Solutions up to rotation and reflection.
#pragma once

#include "core/known.h"

// Counts both on the empty n x n board. Of the options, the threads and the callbacks apply.
nq_status nq_count_turns(int n, const nq_options *options, nq_fixed *fixed);

// The number of classes among `all` solutions. False if the three counts cannot all be right.
bool nq_unique_count(int n, nq_u128 all, nq_fixed fixed, nq_u128 *unique);

// True if none of the solution's images comes before it in lexicographic order.
bool nq_is_first_of_class(int n, const int *columns);
