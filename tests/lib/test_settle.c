// nq_board_settle, on seeded boards.
#include "core/board.h"
#include "support/support.h"

static void assert_settled(const nq_board *board, const nq_board *before) {
  const uint32_t open_rows = nq_board_open_rows(board);
  for (int row = 0; row < board->n; row++) {
    assert_int_not_equal(board->allowed[row], 0);
    assert_int_equal(board->allowed[row] & ~before->allowed[row], 0);
    if (open_rows >> row & 1) continue;
    nq_board with_queen = *board; // a queen that attacks no allowed square changes nothing
    nq_board_place(&with_queen, row, nq_lowest(board->allowed[row]));
    assert_memory_equal(&with_queen, board, sizeof *board);
  }
  for (int column = 0; column < board->n; column++) {
    uint32_t rows = 0;
    for (int row = 0; row < board->n; row++) rows |= (board->allowed[row] >> column & 1) << row;
    assert_true(nq_popcount(rows) > 1 || rows & ~open_rows);
  }
}

typedef enum { RULED_OUT, NARROWED, UNCHANGED, OUTCOMES } outcome;

static outcome settle_and_compare(const nq_board *before) {
  const uint64_t solutions = count_with(before, "naive", NQ_PORTABLE, 1);
  nq_board board = *before;
  if (!nq_board_settle(&board)) {
    assert_int_equal(solutions, 0);
    return RULED_OUT;
  }
  assert_settled(&board, before);
  assert_int_equal(count_with(&board, "naive", NQ_PORTABLE, 1), solutions);
  return nq_board_open_rows(&board) == nq_board_open_rows(before) ? UNCHANGED : NARROWED;
}

static void settling_keeps_the_solutions_and_leaves_nothing_forced(void **state) {
  uint64_t random = 1;
  int seen[OUTCOMES] = {0};
  for (int trial = 0; trial < 1000; trial++) {
    const nq_board board = blocked_board(1 + trial % 10, 20 + trial % 47, &random);
    seen[settle_and_compare(&board)]++;
  }
  for (outcome each = 0; each < OUTCOMES; each++) assert_true(seen[each] >= 20);
}

static void large_boards_with_a_solution_are_not_ruled_out(void **state) {
  uint64_t random = 2;
  for (int n = 17; n <= NQ_MAX_N; n++)
    for (int open_rows = 2; open_rows <= 8; open_rows += 2) {
      const nq_board board = nearly_full_board(n, open_rows, &random);
      assert_int_not_equal(settle_and_compare(&board), RULED_OUT);
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(settling_keeps_the_solutions_and_leaves_nothing_forced),
      cmocka_unit_test(large_boards_with_a_solution_are_not_ruled_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
