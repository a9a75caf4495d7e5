// The textbook filter. A permutation of the columns puts one queen in every row and column, so
// only diagonals are left to check. It tries all n! of them, in lexicographic order.
#include "backtrack/prefix.h"
#include "backtrack/textbook.h"
#include "core/board.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <stdlib.h>

static void swap(int *a, int *b) {
  const int was_a = *a;
  *a = *b;
  *b = was_a;
}

bool nq_next_permutation(int item[], int length) {
  int pivot = length - 2; // the last item that is smaller than its successor
  while (pivot >= 0 && item[pivot] > item[pivot + 1]) pivot--;
  if (pivot < 0) return false;
  int larger = length - 1;
  while (item[larger] < item[pivot]) larger--;
  swap(&item[pivot], &item[larger]);
  for (int low = pivot + 1, high = length - 1; low < high; low++, high--)
    swap(&item[low], &item[high]);
  return true;
}

static bool is_solution(const nq_board *board, const int queen[]) {
  for (int row = 0; row < board->n; row++) {
    if (!(board->allowed[row] >> queen[row] & 1)) return false;
    for (int above = 0; above < row; above++)
      if (abs(queen[above] - queen[row]) == row - above) return false;
  }
  return true;
}

// Rows with one square keep their queen, and the other rows permute the columns that are left.
uint64_t nq_filter_permutations(nq_worker *worker, const nq_board *board, nq_found *found) {
  int queen[NQ_MAX_N] = {0}, open_row[NQ_MAX_N], column[NQ_MAX_N], open = 0;
  uint32_t free_columns = nq_low_bits(board->n);
  for (int row = 0; row < board->n; row++) {
    const uint32_t squares = board->allowed[row];
    if (nq_popcount(squares) > 1) {
      open_row[open++] = row;
      continue;
    }
    if (!(squares & free_columns)) return 0;
    queen[row] = nq_lowest(squares);
    free_columns &= ~squares;
  }
  for (int i = 0; i < open; i++) column[i] = nq_nth_lowest(free_columns, i);

  uint64_t solutions = 0;
  do {
    for (int i = 0; i < open; i++) queen[open_row[i]] = column[i];
    if (!is_solution(board, queen)) continue;
    if (found) found(board->n, queen);
    solutions++;
  } while (!nq_worker_step(worker) && nq_next_permutation(column, open));
  return solutions;
}

static nq_u128 count(nq_worker *worker, uint64_t task) {
  const nq_board board = nq_prefix_board(&worker->scheme->board, task);
  return nq_filter_permutations(worker, &board, NULL);
}

// Nothing is pruned, so every permutation takes about the same time. We time the permutations of
// the last few rows, and multiply by the ways to fill the other rows.
static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  enum { ROWS_TIMED = 8 };
  (void)random;
  nq_board board = nq_prefix_board(&worker->scheme->board, task);
  uint32_t open = nq_board_open_rows(&board), free_columns = nq_low_bits(board.n);
  for (int row = 0; row < board.n; row++)
    if (!(open >> row & 1)) free_columns &= ~board.allowed[row];
  double repeats = 1;
  for (; nq_popcount(open) > ROWS_TIMED; open &= open - 1, free_columns &= free_columns - 1) {
    board.allowed[nq_lowest(open)] = free_columns & -free_columns;
    repeats *= nq_popcount(open);
  }
  const nq_cpu_timer timer = nq_start_cpu_timer();
  nq_filter_permutations(worker, &board, NULL);
  return (nq_times){.cpu_seconds = nq_cpu_seconds_since(timer) * repeats};
}

const nq_engine nq_permutation_engine = {
    .name = "permutation",
    .summary = "every permutation of the columns, filtered by diagonals",
    .schemes = (const nq_scheme_kind *const[]){&nq_prefix_scheme, NULL},
    .count = count,
    .sample = sample,
};
