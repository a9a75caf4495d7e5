// The solutions in lexicographic order, which calls for a search from the top.
//
// In the upper rows a queen is kept only if the tight search can complete the board, so no time is
// lost below a hopeless one. The last rows take most of the time, so they are searched in vector
// lanes, in no order, and their solutions are then sorted.
#include "backtrack/in_order.h"

#include "backtrack/sweep.h"
#include "backtrack/tight.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  nq_sweep sweep;
  uint64_t spare_paths[NQ_MOST_PATHS];
  nq_sweeper *sweep_rows;
  nq_worker worker;
  nq_visitor *visit;
  void *context;
  uint8_t column_of_code[NQ_MAX_N];
  int columns[NQ_MAX_N];
} listing;

static int column_in(const listing *listing, uint64_t path, int rows_from_end) {
  return listing->column_of_code[(path >> NQ_CODE_BITS * rows_from_end) % NQ_MAX_N];
}

// A radix sort. The last row follows from the others, so it needs no pass.
static const uint64_t *sorted_paths(listing *listing) {
  const int found = listing->sweep.found;
  uint64_t *from = listing->sweep.paths, *to = listing->spare_paths;
  for (int digit = 1; digit < listing->sweep.rows; digit++) {
    int start[NQ_MAX_N + 1] = {0};
    for (int i = 0; i < found; i++) start[column_in(listing, from[i], digit) + 1]++;
    for (int column = 1; column < NQ_MAX_N; column++) start[column] += start[column - 1];
    for (int i = 0; i < found; i++) to[start[column_in(listing, from[i], digit)]++] = from[i];
    uint64_t *const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

// False if there are too many rows or solutions for one sweep. Nothing has been listed then.
static bool list_last_rows(listing *listing, const nq_board *board, int rows) {
  if (rows > NQ_SWEPT_ROWS) return false;
  nq_sweep *const sweep = &listing->sweep;
  sweep->rows = rows;
  memcpy(sweep->allowed, board->allowed + board->n - rows, (size_t)rows * sizeof *sweep->allowed);
  if (!listing->sweep_rows(sweep)) return false;

  const uint64_t *const paths = sorted_paths(listing);
  for (int i = 0; i < sweep->found && !nq_watch_has_ended(listing->worker.watch); i++) {
    for (int digit = 0; digit < rows; digit++)
      listing->columns[board->n - 1 - digit] = column_in(listing, paths[i], digit);
    if (listing->visit(listing->columns, listing->context))
      nq_watch_end(listing->worker.watch, NQ_STOPPED);
  }
  return true;
}

static void descend(listing *listing, const nq_board *board, int row) {
  if (nq_watch_poll(listing->worker.watch) || !nq_has_solution(&listing->worker, board)) return;
  if (list_last_rows(listing, board, board->n - row)) return;
  for (uint32_t open = board->allowed[row]; open; open &= open - 1) {
    nq_board narrowed = *board;
    listing->columns[row] = nq_lowest(open);
    nq_board_place(&narrowed, row, listing->columns[row]);
    descend(listing, &narrowed, row + 1);
  }
}

nq_status nq_list_solutions(const nq_board *board, nq_kernel kernel, const nq_options *options,
                            nq_visitor *visit, void *context) {
  static nq_sweeper *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sweep_rows);
  listing *const state = aligned_alloc(_Alignof(listing), sizeof *state);
  if (!state) return NQ_OUT_OF_MEMORY;
  nq_watch watch = nq_watch_for_stop(options);
  memset(state, 0, sizeof *state);
  state->sweep_rows = kernels[kernel];
  state->worker.watch = &watch;
  state->visit = visit;
  state->context = context;
  for (int column = 0; column < NQ_MAX_N; column++)
    state->column_of_code[NQ_CODE_OF(UINT32_C(1) << column)] = (uint8_t)column;
  descend(state, board, 0);
  free(state);
  return watch.status;
}
