// Lists the placements of queens on given rows and columns of one sub-lattice, as one word each. It
// searches all the rows but the last three, which are called the tail and come from a table.
//
// The search is in kernel_lister.c. The other files of this folder are:
//
//   rows.h    numbers the lines and diagonals of a sub-lattice
//   copies.h  makes a list from another that is already known, with no search
//   side.h    describes one side of a join, and estimates the lengths of its lists
#pragma once

#include "core/kernel.h"
#include "split/placements/rows.h"

typedef enum {
  NQ_AS_DIAGONALS, // a bit for each diagonal that a queen stands on
  NQ_AS_COLUMNS    // nibble i is the column of the queen in the i-th row
} nq_word_form;

enum {
  NQ_TAIL_ROWS = 3,
  NQ_TAIL_ORDERS = 6,  // 3!
  NQ_TAIL_SETS = 560,  // 16 choose 3
  NQ_LISTER_SLACK = 40 // words that may be written past the room: four tails, and padding
};

// The ways to fill the tail with one set of columns.
typedef struct {
  _Alignas(64) uint64_t diagonals[8];
  uint64_t word[8];
} nq_tail;

typedef struct {
  uint64_t diagonals, word;
  uint32_t columns, untried; // free, and still to try in this row
} nq_lister_frame;

typedef struct {
  nq_tail tail[NQ_TAIL_SETS];
  uint8_t tail_valid[NQ_TAIL_SETS];
  uint16_t tail_index[1 << NQ_MAX_WIDTH]; // by set of columns

  nq_rows rows;
  int searched_rows;
  uint64_t diagonals[NQ_MAX_QUEENS][NQ_MAX_WIDTH], word[NQ_MAX_QUEENS][NQ_MAX_WIDTH]; // by square

  nq_lister_frame frame[NQ_MAX_QUEENS];
  int depth; // negative once the list is complete
} nq_lister;

void nq_lister_set_rows(nq_lister *lister, nq_rows rows, nq_word_form form);

// Begins the list for a set of as many columns as there are rows. `tag` is ORed into every word.
void nq_lister_start(nq_lister *lister, uint16_t columns, uint64_t tag);

static inline bool nq_lister_has_more(const nq_lister *lister) { return lister->depth >= 0; }

// Writes the next placements and returns their number. It stops once that reaches `room`.
long nq_lister_next(nq_lister *lister, nq_kernel kernel, uint64_t *out, long room);

typedef long nq_lister_kernel(nq_lister *lister, uint64_t *out, long room);
NQ_DECLARE_KERNELS(nq_lister_kernel, nq_list_placements);
