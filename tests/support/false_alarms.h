// Holds right counts against the independent estimate, on boards that are hard to sample.
#pragma once

#include "nqueens.h"

// The true subtotals by colour, from a list of the solutions. Returns their sum.
uint64_t list_by_colour(const nq_board *board, nq_uint128 *by_colour);

// Fails the test if a count is refused, or the boards turn out to be all of a kind.
void assert_no_false_alarm(int boards);
