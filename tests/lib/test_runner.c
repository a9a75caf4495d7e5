// The runner and the checks on a total, with an engine whose tasks give what each test needs.
#include "core/run/runner.h"
#include "sampling/plausible.h"
#include "support/support.h"

#include <float.h>
#include <math.h>
#include <unistd.h>

enum { MOST_TASKS = 1000 };

// Its tasks share out `numerator` evenly, and the first takes what is left over.
static struct fake {
  uint64_t tasks;
  nq_u128 numerator;
  unsigned denominator;
  useconds_t task_microseconds;
  uint64_t failing_task; // 0: none
  atomic_int runs[MOST_TASKS];
} fake;

static nq_status open_scheme(nq_scheme *scheme) {
  scheme->tasks = fake.tasks;
  scheme->denominator = NQ_MAX(fake.denominator, 1);
  return NQ_OK;
}

static nq_u128 count(nq_worker *worker, uint64_t task) {
  fake.runs[task]++;
  if (fake.task_microseconds) usleep(fake.task_microseconds);
  if (task && task == fake.failing_task) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  return fake.numerator / fake.tasks + (task ? 0 : fake.numerator % fake.tasks);
}

extern __typeof__(nq_plan_open) __real_nq_plan_open;

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_engine *real, const nq_scheme_kind *real_kind,
                              const nq_board *board) {
  static const nq_scheme_kind kind = {.name = "fake-1", .open = open_scheme};
  static const nq_engine engine = {.name = "fake", .count = count};
  return __real_nq_plan_open(plan, &engine, &kind, board);
}

// It would refuse the fake totals.
nq_status __wrap_nq_check_plausible(const nq_claim *claim, const nq_options *options,
                                    nq_plausibility *plausibility) {
  *plausibility = (nq_plausibility){0};
  return NQ_OK;
}

static nq_u128 number(const char *decimal) {
  nq_u128 value;
  assert_true(nq_parse_decimal(decimal, &value));
  return value;
}

// Nothing has been published about it, so any total passes.
static nq_board any_board(void) {
  nq_board board = empty_board(8);
  nq_board_block(&board, 0, 0);
  return board;
}

static nq_result count_ending_with(nq_status status, nq_board board, nq_options options) {
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_count(&board, &options, &result), status);
  return result;
}

static nq_options on_threads(int threads) { return options_for("naive", NQ_PORTABLE, threads); }

static nq_status run_job(const nq_options *options, const nq_hooks *hooks, nq_outcome *outcome) {
  const nq_board board = any_board();
  nq_plan plan;
  assert_int_equal(nq_plan_for(&plan, &board, options), NQ_OK);
  const nq_job job = nq_plan_job(&plan);
  const nq_status status = nq_run(&job, hooks, options, outcome);
  nq_plan_close(&plan);
  return status;
}

// ---- Totals ----

static void every_task_runs_once(void **state) {
  for (uint64_t tasks = 0; tasks <= 200; tasks++) {
    fake = (struct fake){.tasks = tasks, .numerator = tasks};
    assert_int_equal(count_ending_with(NQ_OK, any_board(), on_threads(1 + tasks % 2)).count.low,
                     tasks);
    for (uint64_t task = 0; task < tasks; task++) assert_int_equal(fake.runs[task], 1);
  }
}

static void totals_pass_64_bits(void **state) {
  // The first passes 2^64 only as the tasks are added; the second does so in every task.
  static const char *const totals[] = {"40000000000000000001", "1000000000000000000000000000007"};
  for (size_t i = 0; i < NQ_LENGTH(totals); i++)
    for (int threads = 1; threads <= 7; threads += 3) {
      fake = (struct fake){.tasks = 100,
                           .numerator = 3 * number(totals[i]),
                           .denominator = 3,
                           .task_microseconds = 1};
      const nq_result result = count_ending_with(NQ_OK, any_board(), on_threads(threads));
      assert_count_equal(result.count, totals[i]);
      assert_int_equal(result.check, NQ_CHECK_UNKNOWN);
    }
}

static void the_known_value_is_compared_in_all_128_bits(void **state) {
  const nq_u128 q29 = number("28898919943828158328"), word = (nq_u128)1 << 64;
  fake = (struct fake){.tasks = 10, .numerator = q29};
  assert_int_equal(count_ending_with(NQ_OK, empty_board(29), on_threads(2)).check, NQ_CHECK_MATCH);

  const nq_u128 wrong[] = {0, q29 - 1, q29 + 1, q29 - word, q29 + word};
  for (size_t i = 0; i < NQ_LENGTH(wrong); i++) {
    fake.numerator = wrong[i];
    const nq_result result = count_ending_with(NQ_CHECK_FAILED, empty_board(29), on_threads(2));
    assert_int_equal(result.check, NQ_CHECK_MISMATCH);
    assert_count_equal(result.count, NQ_DECIMAL(wrong[i]));
  }
}

// The turns of N = 30 fix 14589438024 and 0 solutions, which leaves a multiple of 8.
static void an_unpublished_total_is_checked_modulo_8(void **state) {
  for (unsigned total = 800; total < 808; total++) {
    fake = (struct fake){.tasks = 10, .numerator = total};
    const nq_result result =
        count_ending_with(total % 8 ? NQ_CHECK_FAILED : NQ_OK, empty_board(30), on_threads(2));
    assert_count_equal(result.count, total % 8 ? "0" : "800");
  }
}

static void a_remainder_is_a_failed_check(void **state) {
  for (unsigned remainder = 1; remainder < 3; remainder++) {
    fake = (struct fake){.tasks = 10, .numerator = 3 * 92 + remainder, .denominator = 3};
    assert_count_equal(count_ending_with(NQ_CHECK_FAILED, empty_board(8), on_threads(2)).count,
                       "0");
    assert_count_equal(count_ending_with(NQ_CHECK_FAILED, any_board(), on_threads(2)).count, "0");
  }
}

static void a_task_that_fails_leaves_no_count(void **state) {
  fake = (struct fake){.tasks = 10, .numerator = 1000, .failing_task = 5};
  assert_count_equal(count_ending_with(NQ_CHECK_FAILED, any_board(), on_threads(2)).count, "0");
}

// ---- Hooks ----

static nq_task_state one_in_three(void *context, uint64_t task) { return task % 3; }

static nq_status add_up(void *sum, uint64_t task, nq_u128 numerator, nq_times times) {
  *(nq_u128 *)sum += numerator;
  return NQ_OK;
}

static void hooks_choose_the_tasks_and_hear_of_each(void **state) {
  fake = (struct fake){.tasks = 300, .numerator = 3000};
  const nq_options options = on_threads(4);
  nq_u128 heard = 0;
  nq_outcome outcome;
  const nq_hooks hooks = {.state = one_in_three, .finished = add_up, .context = &heard};
  assert_int_equal(run_job(&options, &hooks, &outcome), NQ_OK);
  assert_true(outcome.numerator == 1000 && heard == 1000);
  for (uint64_t task = 0; task < fake.tasks; task++)
    assert_int_equal(fake.runs[task], one_in_three(NULL, task) == NQ_TASK_TO_DO);
}

static void hooks_never_hear_of_an_interrupted_task(void **state) {
  fake = (struct fake){.tasks = 10, .numerator = 10, .failing_task = 5};
  const nq_options options = on_threads(1);
  nq_u128 heard = 0, begun = 0;
  nq_outcome outcome;
  assert_int_equal(run_job(&options, &(nq_hooks){.finished = add_up, .context = &heard}, &outcome),
                   NQ_CHECK_FAILED);
  for (uint64_t task = 0; task < fake.tasks; task++) begun += fake.runs[task];
  assert_true(heard == begun - 1 && outcome.numerator == heard);
}

static void the_task_whose_check_failed_is_named(void **state) {
  fake = (struct fake){.tasks = 100, .task_microseconds = 100, .failing_task = 5};
  const nq_options options = on_threads(4);
  nq_outcome outcome;
  assert_int_equal(run_job(&options, NULL, &outcome), NQ_CHECK_FAILED);
  assert_true(outcome.has_failed_task && outcome.failed_task == 5);
}

static void no_task_starts_after_the_time_limit(void **state) {
  const nq_options options = on_threads(2);
  for (int in_time = 0; in_time <= 1; in_time++) {
    fake = (struct fake){.tasks = 50, .numerator = 50};
    const nq_hooks hooks = {
        .list = (uint64_t[]){9, 3, 40}, .listed = 3, .time_limit = in_time ? INFINITY : DBL_MIN};
    nq_outcome outcome;
    assert_int_equal(run_job(&options, &hooks, &outcome), NQ_OK);
    assert_int_equal(outcome.numerator, in_time ? 3 : 0);
    assert_int_equal(fake.runs[40], in_time);
  }
}

// ---- Callbacks. They run on OpenMP's threads, where cmocka cannot fail a test. ----

typedef struct {
  atomic_int inside, overlaps;
  int reports, setbacks;
  nq_progress last;
} observer;

static void linger(observer *observer, useconds_t microseconds) {
  observer->overlaps += observer->inside++ > 0;
  usleep(microseconds);
  observer->inside--;
}

static void linger_in_progress(const nq_progress *progress, void *context) {
  observer *observer = context;
  observer->reports++;
  linger(observer, 60000); // past the time when the next call is due
}

static int linger_in_stop(void *observer) {
  linger(observer, 5000);
  return 0;
}

static nq_status linger_in_finished(void *observer, uint64_t task, nq_u128 count, nq_times times) {
  linger(observer, 500);
  return NQ_OK;
}

static void callbacks_never_overlap(void **state) {
  fake = (struct fake){.tasks = 300, .task_microseconds = 1000};
  observer observer = {0};
  nq_options options = on_threads(8);
  options.progress = linger_in_progress;
  options.stop = linger_in_stop;
  options.context = &observer;
  nq_outcome outcome;
  assert_int_equal(run_job(&options,
                           &(nq_hooks){.finished = linger_in_finished, .context = &observer},
                           &outcome),
                   NQ_OK);
  assert_true(observer.reports > 0);
  assert_int_equal(observer.overlaps, 0);
}

static void follow_progress(const nq_progress *progress, void *context) {
  observer *observer = context;
  observer->reports++;
  observer->setbacks +=
      progress->fraction < observer->last.fraction || progress->seconds < observer->last.seconds;
  observer->last = *progress;
}

static void progress_only_advances(void **state) {
  fake = (struct fake){.tasks = MOST_TASKS, .task_microseconds = 1500};
  observer observer = {0};
  nq_options options = on_threads(4);
  options.progress = follow_progress;
  options.context = &observer;
  const nq_result result = count_ending_with(NQ_OK, any_board(), options);
  assert_true(observer.reports > 1);
  assert_int_equal(observer.setbacks, 0);
  assert_int_equal(observer.last.size, sizeof(nq_progress));
  assert_true(observer.last.fraction > 0.5 && observer.last.fraction <= 1);
  assert_true(observer.last.seconds <= result.seconds && observer.last.seconds_left >= 0);
}

static int stop_after_some_tasks(void *context) {
  const observer *observer = context;
  return observer->last.fraction > 0;
}

static void a_stop_discards_the_tasks_that_finished(void **state) {
  fake = (struct fake){.tasks = MOST_TASKS, .numerator = MOST_TASKS, .task_microseconds = 5000};
  nq_options options = on_threads(2);
  options.progress = follow_progress;
  options.stop = stop_after_some_tasks;
  options.context = &(observer){0};
  assert_count_equal(count_ending_with(NQ_STOPPED, any_board(), options).count, "0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_task_runs_once),
      cmocka_unit_test(totals_pass_64_bits),
      cmocka_unit_test(the_known_value_is_compared_in_all_128_bits),
      cmocka_unit_test(an_unpublished_total_is_checked_modulo_8),
      cmocka_unit_test(a_remainder_is_a_failed_check),
      cmocka_unit_test(a_task_that_fails_leaves_no_count),
      cmocka_unit_test(hooks_choose_the_tasks_and_hear_of_each),
      cmocka_unit_test(hooks_never_hear_of_an_interrupted_task),
      cmocka_unit_test(the_task_whose_check_failed_is_named),
      cmocka_unit_test(no_task_starts_after_the_time_limit),
      cmocka_unit_test(callbacks_never_overlap),
      cmocka_unit_test(progress_only_advances),
      cmocka_unit_test(a_stop_discards_the_tasks_that_finished),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
