// Solutions up to rotation and reflection. A class is a solution with all its images. By Burnside's
// lemma, the number of classes follows from the total and the solutions that each symmetry fixes.
//
//   turns.h   counts the solutions that a half or a quarter turn fixes
//   unique.c  works out the number of classes, and picks one solution of each for a list
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// Returns NQ_BAD_ARGUMENT, with a note, unless the board has all 8 symmetries. On any other board,
// some images of a solution need not be solutions.
nq_status nq_check_symmetric(const nq_board *board, const nq_options *options);

// Given the result of counting a board with all 8 symmetries, replaces its count by the number of
// classes. For that it counts the solutions that the turns fix, and on an empty board it checks
// those against the known values. After a failure the result has no count.
nq_status nq_count_classes(const nq_options *options, nq_result *result);

// True if none of the solution's images comes before it in lexicographic order.
bool nq_is_first_of_class(int n, const int *columns);
