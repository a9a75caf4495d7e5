// The reference engines' searches, for the teaching program.
#pragma once

#include "core/run/engine.h"

// Hears of each solution, in lexicographic order: queen[row] = column.
typedef void nq_found(int n, const int queen[]);

// Each returns the number of solutions, and `found` may be NULL. The worker's work counts the
// permutations tried, and the placements that backtracking tried to extend.
uint64_t nq_filter_permutations(nq_worker *worker, const nq_board *board, nq_found *found);
uint64_t nq_backtrack(nq_worker *worker, const nq_board *board, nq_found *found);

// Steps to the next permutation in lexicographic order. False after the last.
bool nq_next_permutation(int item[], int length);
