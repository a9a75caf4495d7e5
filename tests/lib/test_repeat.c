#include "cli/repeat.h"
#include "support/support.h"

static void passes_multiply_the_steps_and_not_the_count(void **state) {
  for (const nq_engine *const *engine = nq_engines; *engine; engine++) {
    count_report once = {.board = empty_board(9)}, often = once;
    const nq_options alone = options_for((*engine)->name, NQ_PORTABLE, 1),
                     crowd = options_for((*engine)->name, NQ_PORTABLE, 7);
    const uint64_t steps = count_repeatedly(&once, &alone, 1);
    assert_true(steps > 0);
    assert_int_equal(count_repeatedly(&often, &crowd, 5), 5 * steps);
    assert_int_equal(often.status, NQ_OK);
    assert_int_equal(often.result.count.low, 352);
    assert_int_equal(often.result.threads, 7);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(passes_multiply_the_steps_and_not_the_count)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
