// Solutions up to rotation and reflection.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// NQ_BAD_ARGUMENT, with a note, unless the board has all 8 symmetries. On any other, some images of
// a solution need not be solutions.
nq_status nq_check_symmetric(const nq_board *board, const nq_options *options);

// Turns the result of such a board's count into the number of classes of its solutions. It counts
// the solutions that turns fix, and checks those too. After a failure the result has no count.
nq_status nq_count_classes(const nq_options *options, nq_result *result);

// True if none of the solution's images comes before it in lexicographic order.
bool nq_is_first_of_class(int n, const int *columns);
