// A little of every kernel, for Oclgrind's race detector, which is thousands of times slower than a
// GPU. With the argument "plant", the barriers lose a fence, to show that the detector notices.
#include "support/driver.h"
#include "support/gpu_join.h"
#include "support/split_rig.h"
#include "support/support.h"

static void joins_of_each_method_and_width(void **state) {
  const size_t kilobytes[] = {0, 32, 16};
  for (size_t i = 0; i < NQ_LENGTH(kilobytes); i++) {
    driver.local_bytes = kilobytes[i] << 10;
    assert_gpu_joins_as_cpu((gpu_join){4, NQ_LONG_TALLY, 0, .fixed_sets = 150, .moving_sets = 5});
    assert_gpu_joins_as_cpu((gpu_join){5, NQ_QUEUE, 1, .fixed_sets = 150, .moving_sets = 3});
  }
}

static void a_task_with_folds_products_and_picks(void **state) {
  const nq_board board = empty_board(10);
  rig cpu, gpu;
  open_rig(&cpu, &board, NQ_PORTABLE, 0);
  open_gpu_rig(&gpu, &board, 0);
  const uint64_t task = cpu.plan.scheme.tasks - 1;
  const nq_u128 expected = nq_split_engine.count(&cpu.worker, task);
  assert_true(expected > 0 && nq_split_engine.count(&gpu.worker, task) == expected);
  assert_true(nq_split_engine.recount(&gpu.worker, task) == expected);
  close_rig(&cpu);
  close_rig(&gpu);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_task_with_folds_products_and_picks),
                                     cmocka_unit_test(joins_of_each_method_and_width)};
  watch_driver();
  if (argc == 1) return cmocka_run_group_tests(tests, NULL, NULL);
  driver.edit[0] = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)";
  driver.edit[1] = "barrier(CLK_LOCAL_MEM_FENCE)";
  assert_gpu_joins_as_cpu((gpu_join){4, NQ_QUEUE, 0, .fixed_sets = 10, .moving_sets = 3});
  return 0;
}
