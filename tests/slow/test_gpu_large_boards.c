// The lightest tasks of the largest boards, on the device and on the CPU.
#include "support/driver.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <math.h>

// The task of that layer which the model expects to take least time.
static uint64_t lightest_task(const rig *rig, int k) {
  const nq_group *lightest = &(nq_group){.task_cost = INFINITY};
  for (int i = 0; i < rig->tiling->tiles; i++) {
    const nq_group *group = &rig->plan.costs.group[i];
    if (rig->tiling->tile[i].layer->k == k && group->task_cost > 0 &&
        group->task_cost < lightest->task_cost)
      lightest = group;
  }
  return lightest->first_task;
}

static void light_tasks_match_the_cpus(void **state) {
  const struct {
    int n, k;
  } layers[] = {{26, 4}, {26, 5}, {26, 6}, {27, 8}, {28, 5}, {28, 6}, {28, 7}, {29, 9},
                {30, 5}, {30, 6}, {30, 7}, {31, 9}, {32, 6}, {32, 7}, {32, 8}};
  int with_solutions = 0;
  for (size_t i = 0; i < NQ_LENGTH(layers); i++) {
    const nq_board board = empty_board(layers[i].n);
    rig cpu, gpu;
    open_rig(&cpu, &board, fastest_kernel(), 1 << 30);
    open_gpu_rig(&gpu, &board, 1 << 30);
    const uint64_t task = lightest_task(&cpu, layers[i].k);
    const nq_u128 expected = nq_split_engine.count(&cpu.worker, task);
    assert_true(nq_split_engine.count(&gpu.worker, task) == expected);
    with_solutions += expected > 0;
    close_rig(&cpu);
    close_rig(&gpu);
  }
  assert_true(with_solutions >= 12);
}

// These are from an earlier, separate program for the GPU, whose total for N=26 was the known one.
static void tasks_of_26_have_the_numerators_that_were_found_before(void **state) {
  const uint64_t tasks[][2] = {
      {42, 7272}, {200, 189295548}, {900, 15464656616}, {3000, 93054297772}};
  const nq_board board = empty_board(26);
  rig rig;
  open_gpu_rig(&rig, &board, 0);
  for (size_t i = 0; i < NQ_LENGTH(tasks); i++)
    assert_true(nq_split_engine.count(&rig.worker, tasks[i][0]) == tasks[i][1]);
  close_rig(&rig);
}

// No pending count could hold it, so its hits must come in several batches.
static void a_real_count_of_32_passes_16_bits(void **state) {
  const nq_board board = empty_board(32);
  const cell cell = {0xe04f, 0xc723, 0x8aa7, 0xf80d};
  rig rig;
  open_gpu_rig(&rig, &board, 100 << 20);
  nq_window *window = open_cell(&rig, cell);
  nq_window_fill(window, 0, cell.b, &rig.worker);
  const uint64_t count = plain_count(&rig, 0, cell);
  assert_true(count > UINT16_MAX);
  assert_int_equal(count_in(&rig, window, 0, (nq_cell){0}), count);
  close_rig(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_real_count_of_32_passes_16_bits),
      cmocka_unit_test(tasks_of_26_have_the_numerators_that_were_found_before),
      cmocka_unit_test(light_tasks_match_the_cpus),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
