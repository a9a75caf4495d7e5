// Every form of the join against the CPU's: each method, number of queens and width of a meeting.
#include "support/driver.h"
#include "support/gpu_join.h"
#include "support/support.h"

// With those limits, every number of queens from 6 meets all three widths.
static void every_form_matches_within_32_64_and_99_kilobytes(void **state) {
  const size_t kilobytes[] = {0, 99, 64, 32};
  for (size_t i = 0; i < NQ_LENGTH(kilobytes); i++) {
    reset_driver(NULL);
    driver.local_bytes = kilobytes[i] << 10;
    for (int queens = 4; queens <= NQ_MAX_QUEENS; queens++) {
      assert_gpu_joins_as_cpu((gpu_join){queens, NQ_QUEUE, .colour = queens % 2});
      if (queens <= 8)
        assert_gpu_joins_as_cpu((gpu_join){queens, NQ_LONG_TALLY, .colour = !(queens % 2)});
    }
    assert_int_equal(driver.refusals > 0, kilobytes[i] > 0);
  }
}

static void the_narrowest_meeting_matches_for_few_queens(void **state) {
  driver.local_bytes = 16 << 10;
  for (int queens = 3; queens <= 5; queens += 2) {
    assert_gpu_joins_as_cpu((gpu_join){queens, .method = NQ_QUEUE});
    assert_gpu_joins_as_cpu((gpu_join){queens, .method = NQ_LONG_TALLY});
  }
  assert_int_equal(driver.refusals, 8);
}

static void every_size_of_work_group_matches(void **state) {
  const int largest_group = test_device(0)->largest_group;
  for (int group = 64; group <= 256; group *= 2) {
    test_device(0)->largest_group = group;
    assert_gpu_joins_as_cpu((gpu_join){9, .method = NQ_QUEUE});
    assert_gpu_joins_as_cpu((gpu_join){7, .method = NQ_LONG_TALLY});
  }
  test_device(0)->largest_group = largest_group;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_form_matches_within_32_64_and_99_kilobytes),
      cmocka_unit_test_setup(the_narrowest_meeting_matches_for_few_queens, reset_driver),
      cmocka_unit_test_setup(every_size_of_work_group_matches, reset_driver),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
