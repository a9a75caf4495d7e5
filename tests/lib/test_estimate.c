// Estimates against a clock that the tests control, so that the true time is known exactly.
#include "backtrack/prefix.h"
#include "backtrack/textbook.h"
#include "core/run/forecast.h"
#include "sampling/walks.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

// ---- The clock: one second for each step of the only worker ----

static const nq_worker *timed_worker;
static double stopped_at;
static double programs_on_core = 1; // they take turns, so the wall clock runs that much faster

double __wrap_nq_thread_seconds(void) {
  return stopped_at + (timed_worker ? (double)timed_worker->work : 0);
}

double __wrap_nq_now(void) { return programs_on_core * __wrap_nq_thread_seconds(); }

extern __typeof__(nq_worker_open) __real_nq_worker_open;
extern __typeof__(nq_worker_close) __real_nq_worker_close;

bool __wrap_nq_worker_open(nq_worker *worker, nq_watch *watch) {
  timed_worker = worker;
  return __real_nq_worker_open(worker, watch);
}

void __wrap_nq_worker_close(nq_worker *worker) {
  stopped_at += (double)worker->work;
  timed_worker = NULL;
  __real_nq_worker_close(worker);
}

// By that clock a count seems to take days, and the walks would be given as long.
extern __typeof__(nq_take_walks) __real_nq_take_walks;

nq_status __wrap_nq_take_walks(const nq_board *board, nq_walk_order order, double core_seconds,
                               uint64_t seed, const nq_options *options, nq_walks *walks) {
  return __real_nq_take_walks(board, order, 0.02, seed, options, walks);
}

static void assert_within(double factor, double found, double truth) {
  if (!(found <= truth * factor && found >= truth / factor))
    fail_msg("%g is not within a factor of %g of %g", found, factor, truth);
}

// ---- An engine whose tasks take known times ----

enum { TASKS = 3000 };

static double seconds_of(uint64_t task) { return task < 1000 ? 2 : task < 2000 ? 0 : 10; }

static const double TRUE_SECONDS = 12000;

static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  worker->work += 10;
  return (nq_times){.cpu_seconds = seconds_of(task)};
}

static nq_estimate estimate_with(nq_costs costs) {
  const nq_plan plan = {.engine = &(nq_engine){.sample = sample},
                        .scheme.tasks = TASKS,
                        .costs = costs,
                        .threads = 1};
  nq_estimate estimate;
  assert_int_equal(nq_estimate_plan(&plan, &(nq_options){0}, 5000, &estimate), NQ_OK);
  return estimate;
}

static void a_true_model_gives_the_exact_time(void **state) {
  nq_group groups[] = {{0, 0.2}, {1000, 7}, {1000, 0}, {2000, 1}, {TASKS, 0}}; // two are empty
  const nq_estimate estimate = estimate_with((nq_costs){TASKS, NQ_LENGTH(groups), groups});
  assert_within(1 + 1e-9, estimate.core_seconds, TRUE_SECONDS);
  assert_within(1 + 1e-9, estimate.wall_seconds, TRUE_SECONDS);
  assert_within(1 + 1e-6, estimate.doubt, 1.15);
  assert_int_equal(estimate.samples, 501); // the last begins as the time runs out
}

static void a_poor_model_or_none_widens_the_range_and_adds_no_bias(void **state) {
  nq_group backwards[] = {{0, 5}, {1000, 3}, {2000, 1}};
  const nq_costs models[] = {nq_equal_costs(TASKS), {TASKS, NQ_LENGTH(backwards), backwards}};
  for (size_t i = 0; i < NQ_LENGTH(models); i++) {
    const nq_estimate estimate = estimate_with(models[i]);
    assert_within(1.05, estimate.core_seconds, TRUE_SECONDS);
    assert_true(estimate.doubt > 1.2 && estimate.doubt < 1.5);
  }
}

// ---- The real engines ----

static uint64_t one_step_a_solution(nq_worker *worker, const nq_board *board) {
  const uint64_t solutions = nq_backtrack(&(nq_worker){.watch = worker->watch}, board, NULL);
  worker->work += solutions;
  return solutions;
}

static void random_paths_are_scaled_by_their_choices(void **state) {
  enum { PATHS = 20000 };
  nq_worker worker = {0};
  assert_true(nq_worker_open(&worker, &(nq_watch){0}));
  uint64_t random = 1;
  double sum = 0;
  for (int path = 0; path < PATHS; path++)
    sum += nq_sample_search(&worker, one_step_a_solution, empty_board(9), 5, &random);
  nq_worker_close(&worker);
  assert_within(1.1, sum / PATHS, 352);
}

static void every_engines_estimate_is_near_its_count(void **state) {
  FOR_EACH_ENGINE(engine) {
    const nq_board board = empty_board(strcmp(engine->name, "split") == 0 ? 16 : 10);
    nq_options options = options_for(engine->name, NQ_PORTABLE, 1);
    nq_result result = NQ_RESULT_INIT;
    assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
    options.seconds = INFINITY; // it stops by itself, once it has taken as long as the count
    nq_estimate estimate = NQ_ESTIMATE_INIT;
    assert_int_equal(nq_estimate_count(&board, &options, &estimate), NQ_OK);
    assert_string_equal(estimate.scheme, result.scheme);
    assert_int_equal(estimate.memory_bytes, result.memory_bytes);
    assert_true(result.seconds > 0);
    assert_within(1.5, estimate.core_seconds, result.seconds);
    assert_true(fabs(estimate.solutions - (double)result.count.low) < 5 * estimate.solutions_error);
  }
}

static void a_busy_machine_adds_nothing_to_the_core_seconds(void **state) {
  programs_on_core = 4;
  FOR_EACH_ENGINE(engine) {
    const nq_board board = empty_board(strcmp(engine->name, "split") == 0 ? 16 : 10);
    nq_options options = options_for(engine->name, NQ_PORTABLE, 1);
    const double began = __wrap_nq_thread_seconds();
    assert_int_equal(nq_count(&board, &options, &(nq_result)NQ_RESULT_INIT), NQ_OK);
    const double core_seconds = __wrap_nq_thread_seconds() - began;
    options.seconds = INFINITY;
    nq_estimate estimate = NQ_ESTIMATE_INIT;
    assert_int_equal(nq_estimate_count(&board, &options, &estimate), NQ_OK);
    assert_within(2, estimate.core_seconds, core_seconds);
  }
  programs_on_core = 1;
}

static void a_tables_estimate_is_near_its_count(void **state) {
  nq_board board = empty_board(11);
  nq_board_block(&board, 0, 1); // with no symmetry left, only some of the squares are timed
  const int rows[] = {3, NQ_ALL_ROWS};
  for (size_t i = 0; i < NQ_LENGTH(rows); i++) {
    nq_options options = options_for("naive", NQ_PORTABLE, 1);
    nq_table table = NQ_TABLE_INIT;
    assert_int_equal(nq_count_table(&board, rows[i], &options, &table), NQ_OK);
    options.seconds = INFINITY;
    nq_estimate estimate = NQ_ESTIMATE_INIT;
    assert_int_equal(nq_estimate_table(&board, rows[i], &options, &estimate), NQ_OK);
    assert_within(1.5, estimate.core_seconds, table.seconds);
    assert_within(1.1, estimate.solutions, (double)table.total.low);
  }
  assert_int_equal(nq_estimate_table(&board, 11, NULL, &(nq_estimate)NQ_ESTIMATE_INIT),
                   NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_true_model_gives_the_exact_time),
      cmocka_unit_test(a_poor_model_or_none_widens_the_range_and_adds_no_bias),
      cmocka_unit_test(random_paths_are_scaled_by_their_choices),
      cmocka_unit_test(every_engines_estimate_is_near_its_count),
      cmocka_unit_test(a_busy_machine_adds_nothing_to_the_core_seconds),
      cmocka_unit_test(a_tables_estimate_is_near_its_count),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
