// Many passes over one count, as the benchmark makes them.
#include "api/count_board.h"
#include "support/support.h"

static void passes_multiply_the_steps_and_not_the_count(void **state) {
  const nq_board board = empty_board(9);
  FOR_EACH_ENGINE(engine) {
    const nq_options alone = options_for(engine->name, NQ_PORTABLE, 1),
                     crowd = options_for(engine->name, NQ_PORTABLE, 7);
    nq_result result;
    uint64_t once, often;
    assert_int_equal(nq_count_passes(&board, &alone, 1, &result, &once), NQ_OK);
    assert_int_equal(nq_count_passes(&board, &crowd, 5, &result, &often), NQ_OK);
    assert_true(once > 0);
    assert_int_equal(often, 5 * once);
    assert_int_equal(result.count.low, 352);
    assert_int_equal(result.threads, 7);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(passes_multiply_the_steps_and_not_the_count)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
