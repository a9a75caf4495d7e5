// The independent estimate at full length: what it catches at N=30, and that it refuses no right
// count.
#include "sampling/plausible.h"
#include "support/false_alarms.h"
#include "support/support.h"

// Q(30) is unknown, so the total comes from a sample of its own.
static void an_error_of_one_percent_is_caught_at_30(void **state) {
  const nq_board board = empty_board(30);
  const nq_options other = {sizeof other, .threads = 1, .seconds = 5, .seed = &(uint64_t){1}};
  nq_approximation rough = NQ_APPROXIMATION_INIT;
  assert_int_equal(nq_approximate(&board, &other, &rough), NQ_OK);
  nq_plausibility found;
  const nq_claim claim = {&board, (nq_u128)rough.solutions,
                          .count_seconds = nq_choose_engine(&board).seconds};
  assert_int_equal(nq_check_plausible(&claim, &(nq_options)NQ_OPTIONS_INIT, &found), NQ_OK);
  print_message("N=30: %.5g solutions; catches %.2f%%\n", found.estimate.solutions,
                100 * found.catches);
  assert_true(found.catches > 0 && found.catches < 0.01);
}

static void no_right_count_is_refused(void **state) { assert_no_false_alarm(10000); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_error_of_one_percent_is_caught_at_30),
      cmocka_unit_test(no_right_count_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
