// The stream of boards that --board names.
#include "cli/board_input.h" // first, since cmocka makes a macro of fail

#include "support/support.h"

#include <unistd.h>

static void each_board_gets_the_options_at_its_own_size(void **state) {
  static const char text[] = "0 -1 -1 -1\n5/5/5/5/5\n";
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  assert_int_equal(write(ends[1], text, sizeof text - 1), sizeof text - 1);
  close(ends[1]);
  assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
  const given_option options[] = {
      {&board_option, "-"}, {&place_option, "b1"}, {&block_option, "c3-d3"}};
  const arguments arguments = {.options = options, .option_count = NQ_LENGTH(options)};

  static board_file file;
  open_boards(&file, &arguments);
  nq_board board;
  for (int n = 4; n <= 5; n++) {
    nq_board expected = empty_board(n);
    if (n == 4) nq_board_place(&expected, 0, 0);
    nq_board_place(&expected, n - 1, 1);
    nq_board_block(&expected, n - 3, 2);
    nq_board_block(&expected, n - 3, 3);
    assert_true(next_board(&file, &board));
    assert_int_equal(board.n, n);
    assert_memory_equal(board.allowed, expected.allowed, (size_t)n * sizeof *board.allowed);
  }
  assert_false(next_board(&file, &board));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_board_gets_the_options_at_its_own_size)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
