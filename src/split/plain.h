// One cell's count for one colour, by plain backtracking on the whole board. It shares no code with
// the join, which audits and tests hold against it.
#pragma once

#include "core/engine.h"

// The ways to put queens on these rows and columns of the board, all on the first colour (0: row +
// column is even) or all on the second.
uint64_t nq_plain_count(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                        uint32_t columns);

// The whole board's rows or columns, from an even and an odd set.
uint32_t nq_interleaved(uint16_t even, uint16_t odd);
