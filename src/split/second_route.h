// A task by another route, for audits. The fixed rows and the moving ones trade places, and no
// count is reused by a fold. The weights and the products have code of their own, and some cells
// are held against a plain enumeration.
#pragma once

#include "core/run/engine.h"

// The split engine's recount().
nq_u128 nq_split_recount(nq_worker *worker, uint64_t number, uint64_t *random);

// One colour's count for a cell, by backtracking on the whole board. It shares no code with the
// join. These are the ways to put queens on the given rows and columns, all on the first colour (0:
// row + column is even) or all on the second.
uint64_t nq_plain_count(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                        uint32_t columns);

// The whole board's rows or columns, from an even and an odd set.
uint32_t nq_interleaved(uint16_t even, uint16_t odd);
