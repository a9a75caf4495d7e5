// What `auto` chooses on boards where one engine is several times as quick as the other two.
#include "support/support.h"

#include <stdlib.h>

static void assert_chooses(const nq_board *board, const char *engine) {
  assert_string_equal(nq_choose_engine(board).engine->name, engine);
}

// The split's lists are short here, but finding them is not.
static void crowded_corners_are_for_tight(void **state) {
  const nq_board board = {
      32, {0x00a208ba, 0x00aab232, 0x020a12aa, 0x00400000, 0x0a0892a8, 0x0a8ab230, 0x00000004,
           0x22a29880, 0xa088ba02, 0x00000040, 0x00010000, 0x2a281808, 0x00000001, 0x8a820038,
           0x8202a0b8, 0x10000000, 0x80a080a0, 0xa820008a, 0x20a80a12, 0x00004000, 0x0a281a1a,
           0x40000000, 0x00100000, 0x0080a292, 0x04000000, 0x00000400, 0x00000100, 0x800a2830,
           0xa80a1a00, 0x20089288, 0x01000000, 0x00040000}};
  assert_chooses(&board, "tight");
  const nq_options options = options_for("split", NQ_PORTABLE, 1);
  nq_plan plan;
  assert_int_equal(nq_plan_for(&plan, &board, &options), NQ_OK);
  assert_true(nq_total_cost(&plan.costs) > 3 * nq_choose_engine(&board).seconds);
  nq_plan_close(&plan);
}

static void a_narrow_band_is_for_vector(void **state) {
  nq_board board = empty_board(28);
  for (int row = 0; row < board.n; row++)
    for (int column = 0; column < board.n; column++)
      if (abs(row - column) > 9) nq_board_block(&board, row, column);
  assert_chooses(&board, "vector");
}

static void a_large_board_with_one_queen_is_for_split(void **state) {
  for (int n = 19; n <= 24; n++) {
    nq_board board = empty_board(n);
    nq_board_place(&board, n / 3, n / 2);
    assert_chooses(&board, "split");
  }
}

static void half_filled_small_boards_are_for_tight(void **state) {
  uint64_t random = 1;
  for (int i = 0; i < 100; i++) {
    const nq_board board = nearly_full_board(14, 7, &random);
    assert_chooses(&board, "tight");
  }
}

static void nearly_full_large_boards_are_one_task_for_vector_on_one_thread(void **state) {
  uint64_t random = 1;
  for (int n = 20; n <= NQ_MAX_N; n++) {
    const nq_board board = nearly_full_board(n, 12, &random);
    nq_result result = NQ_RESULT_INIT;
    assert_int_equal(nq_count(&board, NULL, &result), NQ_OK);
    assert_string_equal(result.engine, "vector");
    assert_string_equal(result.scheme, "whole-1");
    assert_int_equal(result.threads, 1);
    assert_int_equal(result.count.low, count_with(&board, "tight", NQ_PORTABLE, 1));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(crowded_corners_are_for_tight),
      cmocka_unit_test(a_narrow_band_is_for_vector),
      cmocka_unit_test(a_large_board_with_one_queen_is_for_split),
      cmocka_unit_test(half_filled_small_boards_are_for_tight),
      cmocka_unit_test(nearly_full_large_boards_are_one_task_for_vector_on_one_thread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
