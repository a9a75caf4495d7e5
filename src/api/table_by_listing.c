// The rows and columns of a tally add up alike even if the listing is wrong, so their sums check
// nothing. The board is therefore listed twice, the second time as its mirror image, and the two
// tallies must agree on every square. The second search takes as long as the first, but meets the
// solutions in the opposite order, and has the two kinds of diagonal swapped.
#include "api/table_by_listing.h"

#include "api/engines.h"
#include "backtrack/in_order.h"
#include "core/board.h"
#include "core/note.h"
#include "core/run/deadline.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <math.h>

// Listing takes one thread and shows no progress, so it soon gives way to counting.
enum { MOST_SOLUTIONS = UINT16_MAX - 1 };
static const double MOST_SECONDS = 0.2;

typedef struct {
  int n, solutions;
  uint16_t through[NQ_MAX_N][NQ_MAX_N];
} tally;

static int add_solution(const int *columns, void *context) {
  tally *tally = context;
  for (int row = 0; row < tally->n; row++) tally->through[row][columns[row]]++;
  return ++tally->solutions > MOST_SOLUTIONS;
}

static nq_status take_tally(const nq_board *board, nq_deadline *deadline, tally *tally) {
  const nq_options options = nq_options_until(deadline);
  nq_kernel kernel;
  nq_status status = nq_kernel_find(options.kernel, &kernel);
  if (status == NQ_OK) status = nq_list_solutions(board, kernel, &options, add_solution, tally);
  return status == NQ_STOPPED && !deadline->caller_has_stopped ? NQ_INCOMPLETE : status;
}

// A square that is not allowed is in no solution, so only the others are looked at.
static nq_status compare(const nq_board *board, const tally *plain, const tally *mirrored,
                         const nq_options *options) {
  for (int row = 0; row < board->n; row++)
    for (uint32_t open = board->allowed[row]; open; open &= open - 1) {
      const int column = nq_lowest(open), count = plain->through[row][column];
      const int of_image = mirrored->through[row][board->n - 1 - column];
      if (count == of_image) continue;
      return nq_note(options, NQ_CHECK_FAILED,
                     "CHECK FAILED: N=%d: the square in row %d, column %d, from 0, is in %d "
                     "solutions, but in %d on the board's mirror image",
                     board->n, row, column, count, of_image);
    }
  return NQ_OK;
}

bool nq_may_list_for_table(const nq_board *board, const nq_options *options) {
  return nq_is_automatic(options->engine) && nq_is_automatic(options->scheme) &&
         !nq_names_gpu(options->kernel) && !options->double_check && !options->save &&
         !options->shards && !options->prepare &&
         (!options->memory_bytes || options->memory_bytes >= nq_listing_bytes) &&
         !nq_board_is_empty(board);
}

nq_status nq_list_for_table(const nq_board *board, int first_row, int end_row,
                            const nq_options *options, nq_table *table) {
  const int n = board->n;
  nq_board image = {.n = n};
  for (int row = 0; row < n; row++) image.allowed[row] = nq_reversed(board->allowed[row], n);
  nq_deadline deadline = {.caller = options, .time = nq_now() + MOST_SECONDS};
  tally plain = {.n = n}, mirrored = {.n = n};
  nq_status status = take_tally(board, &deadline, &plain);
  deadline.time = INFINITY; // the second listing takes no longer than the first
  if (status == NQ_OK) status = take_tally(&image, &deadline, &mirrored);
  if (status == NQ_OK) status = compare(board, &plain, &mirrored, options);
  if (status != NQ_OK) return status;

  for (int row = first_row; row < end_row; row++)
    for (uint32_t open = board->allowed[row]; open; open &= open - 1)
      table->through[row][nq_lowest(open)].low = plain.through[row][nq_lowest(open)];
  table->threads = 1;
  table->memory_bytes = nq_listing_bytes;
  return NQ_OK;
}
