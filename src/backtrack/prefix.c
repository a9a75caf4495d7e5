#include "backtrack/prefix.h"

#include "core/board.h"
#include "core/random.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <assert.h>

// Returns how many rows a prefix fixes, and sets the number of prefixes. There are thousands from N
// = 17, where a count becomes long enough to use many cores, and never more than two million.
static int prefix_rows(const nq_board *board, uint64_t *prefixes) {
  const uint64_t enough = UINT64_C(1) << NQ_MIN(2 * board->n / 3, 16);
  int rows = 0;
  *prefixes = 1;
  while (rows < board->n && *prefixes < enough)
    *prefixes *= (uint64_t)nq_popcount(board->allowed[rows++]);
  return rows;
}

uint64_t nq_prefix_count(const nq_board *board) {
  uint64_t prefixes;
  prefix_rows(board, &prefixes);
  return prefixes;
}

nq_board nq_prefix_board(const nq_board *board, uint64_t prefix) {
  nq_board narrowed = *board;
  assert(prefix < nq_prefix_count(board));
  uint64_t prefixes;
  for (int row = prefix_rows(board, &prefixes) - 1; row >= 0; row--) {
    const uint64_t squares = (uint64_t)nq_popcount(board->allowed[row]);
    narrowed.allowed[row] = 1U << nq_nth_lowest(board->allowed[row], (int)(prefix % squares));
    prefix /= squares;
  }
  return narrowed;
}

static nq_status open_prefixes(nq_scheme *scheme) {
  scheme->tasks = nq_prefix_count(&scheme->board);
  return NQ_OK;
}

static nq_board task_board(const nq_scheme *scheme, uint64_t task) {
  return nq_prefix_board(&scheme->board, task);
}

const nq_scheme_kind nq_prefix_scheme = {
    .name = "prefix-1", .open = open_prefixes, .task_board = task_board};

double nq_sample_search(nq_worker *worker, nq_search *search, nq_board board, int open_rows,
                        uint64_t *random) {
  double choices = 1;
  for (int row = 0; nq_popcount(nq_board_open_rows(&board)) > open_rows; row++) {
    const int squares = nq_popcount(board.allowed[row]);
    if (!squares) return 0;
    const int choice = (int)nq_random_below(random, (uint64_t)squares);
    nq_board_place(&board, row, nq_nth_lowest(board.allowed[row], choice));
    choices *= squares;
  }
  const nq_cpu_timer timer = nq_start_cpu_timer();
  search(worker, &board);
  return nq_cpu_seconds_since(timer) * choices;
}
