#include "split/placements/lister.h"

#include "util/bits.h"

#include <assert.h>

static void add_tails(nq_lister *lister, int index, int row, uint32_t columns, uint64_t diagonals,
                      uint64_t word) {
  if (row == lister->rows.count) {
    const int at = nq_lowest(~lister->tail_valid[index]);
    lister->tail_valid[index] |= 1U << at;
    lister->tail[index].diagonals[at] = diagonals;
    lister->tail[index].word[at] = word;
    return;
  }
  for (uint32_t open = columns & lister->rows.allowed[row]; open; open &= open - 1) {
    const int column = nq_lowest(open);
    if (!(diagonals & lister->diagonals[row][column]))
      add_tails(lister, index, row + 1, columns ^ 1U << column,
                diagonals | lister->diagonals[row][column], word | lister->word[row][column]);
  }
}

// The next larger number with as many bits (Gosper).
static uint32_t next_set(uint32_t set) {
  const uint32_t carried = set + (set & -set);
  return carried | (set ^ carried) >> (nq_lowest(set) + 2);
}

void nq_lister_set_rows(nq_lister *lister, nq_rows rows, nq_word_form form) {
  lister->rows = rows;
  lister->searched_rows = NQ_MAX(rows.count - NQ_TAIL_ROWS, 0);
  for (int row = 0; row < rows.count; row++)
    for (int column = 0; column < rows.width; column++) {
      const uint64_t diagonals = nq_diagonals_through(&rows, row, column);
      lister->diagonals[row][column] = diagonals;
      lister->word[row][column] = form == NQ_AS_DIAGONALS ? diagonals : (uint64_t)column << 4 * row;
    }

  uint32_t columns = nq_low_bits(rows.count - lister->searched_rows);
  for (int index = 0; columns < 1U << rows.width; index++, columns = next_set(columns)) {
    lister->tail_index[columns] = (uint16_t)index;
    lister->tail_valid[index] = 0;
    add_tails(lister, index, lister->searched_rows, columns, 0, 0);
    if (!columns) break;
  }
}

void nq_lister_start(nq_lister *lister, uint16_t columns, uint64_t tag) {
  assert(nq_popcount(columns) == lister->rows.count);
  lister->frame[0] = (nq_lister_frame){
      .word = tag, .columns = columns, .untried = columns & lister->rows.allowed[0]};
  lister->depth = 0;
}

long nq_lister_next(nq_lister *lister, nq_kernel kernel, uint64_t *out, long room) {
  static nq_lister_kernel *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_list_placements);
  const long listed = kernels[kernel](lister, out, room);
  assert(listed < room + NQ_LISTER_SLACK);
  return listed;
}
