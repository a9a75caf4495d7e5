#include "support/support.h"

nq_board empty_board(int n) {
  nq_board board;
  assert_int_equal(nq_board_init(&board, n), NQ_OK);
  return board;
}

// Random queens from the top, with no backtracking. False at a dead end.
static bool try_solution(int n, int queen[], uint64_t *random) {
  nq_board board = empty_board(n);
  for (int row = 0; row < n; row++) {
    const uint64_t squares = (uint64_t)nq_popcount(board.allowed[row]);
    if (!squares) return false;
    queen[row] = nq_nth_lowest(board.allowed[row], (int)nq_random_below(random, squares));
    nq_board_place(&board, row, queen[row]);
  }
  return true;
}

nq_board nearly_full_board(int n, int open_rows, uint64_t *random) {
  int queen[NQ_MAX_N];
  while (!try_solution(n, queen, random)) continue;
  nq_board board = empty_board(n);
  for (int row = 0; row < n; row++) {
    if (nq_random_below(random, (uint64_t)(n - row)) < (uint64_t)open_rows)
      open_rows--;
    else
      nq_board_place(&board, row, queen[row]);
  }
  return board;
}

nq_board blocked_board(int n, int percent, uint64_t *random) {
  nq_board board = empty_board(n);
  for (int square = 0; square < n * n; square++)
    if (nq_random_below(random, 100) < (uint64_t)percent)
      nq_board_block(&board, square / n, square % n);
  return board;
}

nq_options options_for(const char *engine, nq_kernel kernel, int threads) {
  nq_options options = NQ_OPTIONS_INIT;
  options.engine = engine;
  options.kernel = nq_kernel_name(kernel);
  options.threads = threads;
  return options;
}

uint64_t count_with(const nq_board *board, const char *engine, nq_kernel kernel, int threads) {
  const nq_options options = options_for(engine, kernel, threads);
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_count(board, &options, &result);
  if (status != NQ_OK)
    fail_msg("N=%d, %s, %s, %d threads: %s", board->n, engine, options.kernel, threads,
             nq_status_text(status));
  assert_int_equal(result.count.high, 0);
  return result.count.low;
}
