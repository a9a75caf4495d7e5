// Backtracks through the rows before the tail. Three columns are then left, and the ways to put
// them in the tail come from a table and are tested side by side.
#include "simd/simd.h"
#include "split/placements/lister.h"
#include "util/bits.h"

// for (each way to fill the tail) if (!(its diagonals & diagonals)) *out++ = its word | word;
NQ_INLINE uint64_t *write_tails(const nq_lister *lister, uint64_t *out, uint32_t columns,
                                uint64_t diagonals, uint64_t word) {
  const unsigned index = lister->tail_index[columns], valid = lister->tail_valid[index];
  const nq_tail *tail = &lister->tail[index];
  NQ_UNROLLED_FOR (int at = 0; at < NQ_TAIL_ORDERS; at += WORDS) {
    const unsigned keep = zero_words(load_words(tail->diagonals + at) & diagonals) & valid >> at;
    store_kept_words(out, load_words(tail->word + at) | word, keep);
    out += count_kept(keep);
  }
  return out;
}

long NQ_KERNEL(nq_list_placements)(nq_lister *lister, uint64_t *out, long room) {
  const nq_rows *rows = &lister->rows;
  const int last_searched = lister->searched_rows - 1;
  uint64_t *end = out;
  int row = lister->depth;
  if (last_searched < 0) {
    end = write_tails(lister, end, lister->frame->columns, 0, lister->frame->word);
    row = -1;
  }

  while (row >= 0 && end - out < room) {
    const nq_lister_frame here = lister->frame[row];
    if (row == last_searched) {
      for (uint32_t open = here.untried; open; open &= open - 1) {
        const int column = nq_lowest(open);
        end = write_tails(lister, end, here.columns ^ (open & -open),
                          here.diagonals | lister->diagonals[row][column],
                          here.word | lister->word[row][column]);
      }
      row--;
    } else if (here.untried) {
      const int column = nq_lowest(here.untried);
      const uint64_t diagonals = here.diagonals | lister->diagonals[row][column];
      const uint64_t word = here.word | lister->word[row][column];
      const uint32_t columns = here.columns ^ 1U << column;
      lister->frame[row++].untried &= here.untried - 1;
      const uint64_t attacked = diagonals >> rows->rising[row] | diagonals >> rows->falling[row];
      lister->frame[row] = (nq_lister_frame){diagonals, word, columns,
                                             columns & rows->allowed[row] & ~(uint32_t)attacked};
    } else {
      row--;
    }
  }
  lister->depth = row;
  return end - out;
}
