// Makes the table of a board that has few solutions. Listing them once gives the number through
// every square, far sooner than a count for each square would.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// False if the options say how the squares must be counted. Also false for an empty board, whose
// symmetries leave few squares to count, and whose known total is a better check.
bool nq_may_list_for_table(const nq_board *board, const nq_options *options);

// Sets the counts in the rows from `first_row` to before `end_row`, and the threads and memory.
// NQ_INCOMPLETE, with no note and the table untouched, if listing turns out to take too long.
nq_status nq_list_for_table(const nq_board *board, int first_row, int end_row,
                            const nq_options *options, nq_table *table);
