// The textbook backtracker: queen[row] = column, a conflict check, and undo. It shares no code
// with the fast searches, so tests use it as their reference. Its time goes to the conflict check.
#include "backtrack/prefix.h"
#include "backtrack/textbook.h"

#include <stdlib.h>

enum { EMPTY = -1, SAMPLED_ROWS = 12 };

static bool conflicts(const int queen[], int row, int column) {
  for (int above = 0; above < row; above++)
    if (queen[above] == column || abs(queen[above] - column) == row - above) return true;
  return false;
}

static uint64_t complete(nq_worker *worker, const nq_board *board, nq_found *found, int queen[],
                         int row) {
  if (row == board->n) {
    if (found) found(board->n, queen);
    return 1;
  }
  if (nq_worker_step(worker)) return 0;
  uint64_t solutions = 0;
  for (int column = 0; column < board->n; column++) {
    if (!(board->allowed[row] >> column & 1) || conflicts(queen, row, column)) continue;
    queen[row] = column;
    solutions += complete(worker, board, found, queen, row + 1);
    queen[row] = EMPTY;
  }
  return solutions;
}

uint64_t nq_backtrack(nq_worker *worker, const nq_board *board, nq_found *found) {
  int queen[NQ_MAX_N];
  for (int row = 0; row < NQ_MAX_N; row++) queen[row] = EMPTY;
  return complete(worker, board, found, queen, 0);
}

static uint64_t search(nq_worker *worker, const nq_board *board) {
  return nq_backtrack(worker, board, NULL);
}

static nq_u128 count(nq_worker *worker, uint64_t task) {
  const nq_board board = nq_prefix_board(&worker->scheme->board, task);
  return search(worker, &board);
}

static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  return (nq_times){.cpu_seconds = nq_sample_search(worker, search,
                                                    nq_prefix_board(&worker->scheme->board, task),
                                                    SAMPLED_ROWS, random)};
}

const nq_engine nq_naive_engine = {
    .name = "naive",
    .summary = "textbook backtracking over an array of columns",
    .schemes = (const nq_scheme_kind *const[]){&nq_prefix_scheme, NULL},
    .count = count,
    .sample = sample,
};
