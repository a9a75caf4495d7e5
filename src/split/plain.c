#include "split/plain.h"

#include "util/bits.h"

static uint64_t place(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                      uint32_t columns, uint64_t sums, uint64_t differences) {
  if (!rows) return 1;
  if (nq_worker_step(worker)) return 0;
  const int row = nq_lowest(rows), up = NQ_MAX_N - 1 - row;
  const uint32_t own_colour = (row + colour) % 2 ? 0xaaaaaaaa : 0x55555555;
  uint64_t ways = 0;
  for (uint64_t open =
           board->allowed[row] & columns & own_colour & ~(sums >> row | differences >> up);
       open; open &= open - 1) {
    const uint64_t queen = open & -open;
    ways += place(worker, board, colour, rows & (rows - 1), columns ^ (uint32_t)queen,
                  sums | queen << row, differences | queen << up);
  }
  return ways;
}

uint64_t nq_plain_count(nq_worker *worker, const nq_board *board, int colour, uint32_t rows,
                        uint32_t columns) {
  return place(worker, board, colour, rows, columns, 0, 0);
}

uint32_t nq_interleaved(uint16_t even, uint16_t odd) {
  uint32_t lines = 0;
  for (int i = 0; i < 16; i++) lines |= (even >> i & 1U) << 2 * i | (odd >> i & 1U) << (2 * i + 1);
  return lines;
}
