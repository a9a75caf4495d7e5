// Lists the solutions in lexicographic order, which means that the search must start at the top.
//
// In the upper rows a queen is kept only if the tight search can complete the board, so no time is
// lost below a hopeless one. The last open rows take most of the time, so they are searched in
// vector lanes, in no order, and their solutions are then sorted. Rows that have a queen are
// skipped.
#include "backtrack/in_order.h"

#include "backtrack/sweep.h"
#include "backtrack/tight.h"
#include "core/board.h"
#include "util/bits.h"

#include <stdlib.h>

typedef struct {
  nq_sweep *sweep;
  nq_sweeper *sweep_rows;
  nq_worker worker;
  nq_visitor *visit;
  void *context;
  // The tight search is not used before this is set, since it would only slow an easy board.
  bool has_met_dead_end;
  uint8_t column_of_code[NQ_MAX_N];
  int columns[NQ_MAX_N];
} listing;

const size_t nq_listing_bytes = sizeof(nq_sweep);

static int column_in(const listing *listing, uint64_t path, int rows_from_end) {
  return listing->column_of_code[(path >> NQ_CODE_BITS * rows_from_end) % NQ_MAX_N];
}

// A radix sort. The last row follows from the others, so it needs no pass.
static const uint64_t *sorted_paths(listing *listing) {
  const int found = listing->sweep->found;
  uint64_t *from = listing->sweep->paths, *to = listing->sweep->spare_paths;
  for (int digit = 1; digit < listing->sweep->rows && found > 1; digit++) {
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

static void visit_columns(listing *listing) {
  if (listing->visit(listing->columns, listing->context))
    nq_watch_end(listing->worker.watch, NQ_STOPPED);
}

// Lists the board's solutions in one sweep. If there are too many rows or solutions for that, it
// lists nothing and returns false.
static bool list_by_sweep(listing *listing, const nq_board *board, uint32_t open_rows) {
  const int rows = nq_popcount(open_rows);
  if (rows > NQ_SWEPT_ROWS) return false;
  nq_sweep *const sweep = listing->sweep;
  int *column_of_digit[NQ_SWEPT_ROWS];
  sweep->rows = rows;
  sweep->allowed[rows] = 0;
  for (int i = 0; i < rows; i++) {
    const int row = nq_lowest(open_rows);
    open_rows &= open_rows - 1;
    sweep->allowed[i] = board->allowed[row];
    sweep->gap[i] = open_rows ? nq_lowest(open_rows) - row : 0;
    column_of_digit[rows - 1 - i] = &listing->columns[row];
  }
  if (!listing->sweep_rows(sweep)) return false;

  listing->has_met_dead_end |= !sweep->found;
  const uint64_t *const paths = sorted_paths(listing);
  for (int i = 0; i < sweep->found && !nq_watch_has_ended(listing->worker.watch); i++) {
    for (int digit = 0; digit < rows; digit++)
      *column_of_digit[digit] = column_in(listing, paths[i], digit);
    visit_columns(listing);
  }
  return true;
}

static void descend(listing *listing, nq_board board) {
  if (nq_watch_poll(listing->worker.watch)) return;
  if (!nq_board_settle(&board)) {
    listing->has_met_dead_end = true;
    return;
  }
  // This is right for the rows that have a queen. The open rows are filled in below.
  for (int row = 0; row < board.n; row++) listing->columns[row] = nq_lowest(board.allowed[row]);
  const uint32_t open_rows = nq_board_open_rows(&board);
  if (!open_rows) visit_columns(listing);
  if (!open_rows || list_by_sweep(listing, &board, open_rows)) return;
  if (listing->has_met_dead_end && !nq_has_solution(&listing->worker, &board)) return;
  const int row = nq_lowest(open_rows);
  for (uint32_t open = board.allowed[row]; open; open &= open - 1) {
    board.allowed[row] = open & -open; // settling places the queen
    descend(listing, board);
  }
}

nq_status nq_list_solutions(const nq_board *board, nq_kernel kernel, const nq_options *options,
                            nq_visitor *visit, void *context) {
  static nq_sweeper *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_sweep_rows);
  // The sweep is not cleared, since that would take longer than listing a nearly full board.
  nq_sweep *const sweep = aligned_alloc(_Alignof(nq_sweep), sizeof *sweep);
  if (!sweep) return NQ_OUT_OF_MEMORY;
  nq_watch watch = nq_watch_for_stop(options);
  listing state = {.sweep = sweep,
                   .sweep_rows = kernels[kernel],
                   .worker.watch = &watch,
                   .visit = visit,
                   .context = context};
  for (int column = 0; column < NQ_MAX_N; column++)
    state.column_of_code[NQ_CODE_OF(UINT32_C(1) << column)] = (uint8_t)column;
  descend(&state, *board);
  free(sweep);
  return watch.status;
}
