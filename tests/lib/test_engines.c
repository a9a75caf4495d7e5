// Every engine and kernel, against published counts and against the naive engine.
#include "support/support.h"

#include <string.h>

// Runs the body for each engine, with each kernel that it has.
#define FOR_EACH_COUNTER(engine, kernel)                                                           \
  for (const nq_engine *const *each = nq_engines, *engine; (engine = *each); each++)               \
  FOR_EACH_KERNEL(kernel) if (engine->has_kernels || kernel == NQ_PORTABLE)

static int largest_quick_size(const nq_engine *engine) {
  return strcmp(engine->name, "permutation") == 0 ? 9 : engine->has_kernels ? 14 : 11;
}

static void totals_match_on_any_number_of_threads(void **state) {
  static const uint64_t a000170[] = {1,  1,   0,   0,    2,     10,    4,     40,
                                     92, 352, 724, 2680, 14200, 73712, 365596};
  static const int threads[] = {1, 2, 3, 7, 64};
  FOR_EACH_COUNTER(engine, kernel) {
    for (int n = 1; n <= largest_quick_size(engine); n++)
      for (size_t t = 0; t < NQ_LENGTH(threads); t++) {
        const nq_board board = empty_board(n);
        assert_int_equal(count_with(&board, engine->name, kernel, threads[t]), a000170[n]);
      }
  }
}

static void subtotals_by_first_row_match(void **state) {
  static const uint64_t a059963[][12] = {
      [7] = {4, 7, 6, 6, 6, 7, 4},
      [8] = {4, 8, 16, 18, 18, 16, 8, 4},
      [9] = {28, 30, 47, 44, 54, 44, 47, 30, 28},
      [10] = {64, 48, 65, 93, 92, 92, 93, 65, 48, 64},
      [11] = {96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96},
      [12] = {500, 806, 1165, 1359, 1631, 1639, 1639, 1631, 1359, 1165, 806, 500}};
  FOR_EACH_COUNTER(engine, kernel) {
    for (int n = 7; n <= NQ_MIN(12, largest_quick_size(engine)); n++)
      for (int column = 0; column < n; column++) {
        nq_board board = empty_board(n);
        nq_board_place(&board, 0, column);
        assert_int_equal(count_with(&board, engine->name, kernel, 2), a059963[n][column]);
      }
  }
}

static uint64_t assert_all_agree(const nq_board *board, bool with_permutation) {
  const uint64_t expected = count_with(board, "naive", NQ_PORTABLE, 1);
  FOR_EACH_COUNTER(engine, kernel) {
    if (with_permutation || strcmp(engine->name, "permutation") != 0)
      assert_int_equal(count_with(board, engine->name, kernel, 1), expected);
  }
  return expected;
}

static void large_boards_agree_with_naive(void **state) {
  uint64_t random = 1;
  for (int n = 17; n <= NQ_MAX_N; n++)
    for (int open_rows = 0; open_rows <= 12; open_rows += 2) {
      const nq_board board = nearly_full_board(n, open_rows, &random);
      assert_true(assert_all_agree(&board, open_rows <= 6) > 0);
    }
}

static void blocked_boards_agree_with_naive(void **state) {
  uint64_t random = 2, solutions = 0;
  for (int n = 1; n <= 12; n++)
    for (int percent = 5; percent < 70; percent += 5) {
      const nq_board board = blocked_board(n, percent, &random);
      solutions += assert_all_agree(&board, n <= 8);
    }
  assert_true(solutions > 1000);
}

static void mirror_symmetric_boards_agree_with_naive(void **state) {
  uint64_t random = 3;
  for (int n = 5; n <= 11; n++) {
    nq_board board = blocked_board(n, 8, &random);
    for (int row = 0; row < n; row++) board.allowed[row] &= nq_reversed(board.allowed[row], n);
    assert_all_agree(&board, n <= 8);
  }
}

static void attacking_queens_leave_no_solution(void **state) {
  nq_board board = empty_board(8);
  nq_board_place(&board, 2, 2);
  nq_board_place(&board, 5, 5);
  assert_int_equal(assert_all_agree(&board, true), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(totals_match_on_any_number_of_threads),
      cmocka_unit_test(subtotals_by_first_row_match),
      cmocka_unit_test(large_boards_agree_with_naive),
      cmocka_unit_test(blocked_boards_agree_with_naive),
      cmocka_unit_test(mirror_symmetric_boards_agree_with_naive),
      cmocka_unit_test(attacking_queens_leave_no_solution),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
