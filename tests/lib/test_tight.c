// The most-constrained-first engine. test_engines.c compares it with the others on more boards.
#include "support/support.h"

#include "backtrack/tight.h"
#include "core/run/runner.h"

// Random blocks that spare one solution, and so leave at least one.
static nq_board tight_board(int n, int open_per_row, uint64_t *random) {
  const nq_board solution = nearly_full_board(n, 0, random);
  nq_board board = blocked_board(n, 100 - 100 * open_per_row / n, random);
  for (int row = 0; row < n; row++) board.allowed[row] |= solution.allowed[row];
  return board;
}

static void tight_boards_agree_with_vector(void **state) {
  uint64_t random = 1;
  for (int n = 13; n <= NQ_MAX_N; n++) {
    const nq_board board = tight_board(n, n < 22 ? 6 : 3, &random);
    const uint64_t solutions = count_with(&board, "tight", NQ_PORTABLE, 3);
    assert_true(solutions > 0);
    assert_int_equal(solutions, count_with(&board, "vector", NQ_PORTABLE, 1));
  }
}

static nq_status add_to_hash(void *hash, uint64_t task, nq_u128 count, nq_times times) {
  *(uint64_t *)hash += (task + 1) * (uint64_t)count;
  return NQ_OK;
}

// Runs the tight engine, and gives the sum of each task's count times its place in the plan.
static nq_outcome run_tight(const nq_board *board, uint64_t *tasks, uint64_t *hash) {
  const nq_options options = options_for("tight", NQ_PORTABLE, 2);
  nq_plan plan;
  nq_outcome outcome;
  *hash = 0;
  assert_int_equal(nq_plan_for(&plan, board, &options), NQ_OK);
  assert_string_equal(plan.scheme.name, "tightest-1");
  const nq_job job = nq_plan_job(&plan);
  const nq_hooks hooks = {.finished = add_to_hash, .context = hash};
  assert_int_equal(nq_run(&job, &hooks, &options, &outcome), NQ_OK);
  *tasks = plan.scheme.tasks;
  nq_plan_close(&plan);
  return outcome;
}

// Saved journals depend on these numbers: other tasks need another scheme name.
static void the_scheme_is_frozen(void **state) {
  uint64_t random = 2, tasks, hash;
  const nq_board board = blocked_board(20, 55, &random);
  run_tight(&board, &tasks, &hash);
  assert_int_equal(tasks, 2029);
  assert_int_equal(hash, 326873);
}

static void the_estimated_size_is_near_the_real_one(void **state) {
  uint64_t random = 3, tasks, hash;
  const nq_board boards[] = {empty_board(12), blocked_board(16, 40, &random),
                             blocked_board(22, 65, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    const uint64_t real = run_tight(&boards[i], &tasks, &hash).work;
    assert_in_range(nq_search_size(&boards[i], NQ_TIGHTEST_FIRST, 8), real * 3 / 4, real * 4 / 3);
  }
  assert_true(nq_search_size(&boards[2], NQ_TOP_DOWN, 8) >
              10 * nq_search_size(&boards[2], NQ_TIGHTEST_FIRST, 8));
}

static void a_sample_of_an_endless_task_ends(void **state) {
  const nq_board board = empty_board(NQ_MAX_N);
  const nq_options options = options_for("tight", NQ_PORTABLE, 1);
  nq_plan plan;
  assert_int_equal(nq_plan_for(&plan, &board, &options), NQ_OK);
  nq_worker worker = {.scheme = &plan.scheme, .watch = &(nq_watch){0}};
  const double year = 365 * 86400;
  assert_true(plan.engine->sample(&worker, 0, &(uint64_t){1}).cpu_seconds > year);
  nq_plan_close(&plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tight_boards_agree_with_vector),
      cmocka_unit_test(the_scheme_is_frozen),
      cmocka_unit_test(the_estimated_size_is_near_the_real_one),
      cmocka_unit_test(a_sample_of_an_endless_task_ends),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
