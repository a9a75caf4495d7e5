// Tasks for searches that fill the rows from the top: a task fixes the queens of the first rows,
// and is itself a board. Journals hold these numbers, so the numbering is frozen.
#pragma once

#include "core/run/engine.h"

// The number of ways to choose a square in each of the first rows. Larger boards fix more rows.
uint64_t nq_prefix_count(const nq_board *board);

// The board with one square left in each of those rows. Nothing else is narrowed: the queens may
// even attack each other. Prefixes are numbered in lexicographic order.
nq_board nq_prefix_board(const nq_board *board, uint64_t prefix);

// One task for each prefix.
extern const nq_scheme_kind nq_prefix_scheme;

typedef uint64_t nq_search(nq_worker *worker, const nq_board *board);

// Knuth's estimate of the seconds that a search takes. It places random queens from the top until
// `open_rows` rows are left, times the search of those rows, and multiplies that time by the number
// of choices that each random queen had.
double nq_sample_search(nq_worker *worker, nq_search *search, nq_board board, int open_rows,
                        uint64_t *random);
