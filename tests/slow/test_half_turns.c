// The half-turn search on boards too large for the quick tests.
#include "support/support.h"

#include "core/known.h"
#include "symmetry/turns.h"

static void turns_match_up_to_26(void **state) {
  for (int n = 23; n <= 26; n++) {
    uint64_t fixed;
    const nq_board board = empty_board(n);
    assert_int_equal(nq_count_fixed(&board, NQ_HALF_TURN, &(nq_options)NQ_OPTIONS_INIT, &fixed),
                     NQ_OK);
    assert_int_equal(fixed, nq_known_turns(n).half_turn);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(turns_match_up_to_26)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
