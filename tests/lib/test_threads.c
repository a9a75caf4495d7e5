// Every engine among a caller's own threads and processes: stopped, side by side, nested, forked.
#include "support/support.h"

#include <omp.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

// What goes wrong here is a count that never ends, so an alarm ends the program instead.
enum { HUNG_AFTER_SECONDS = 120 };

// The first call comes before any task has begun, and the third from deep inside one.
static int stop_at_third_call(void *calls) { return ++*(int *)calls >= 3; }

static void every_engine_stops_on_the_largest_board(void **state) {
  nq_board boards[] = {empty_board(NQ_MAX_N), empty_board(NQ_MAX_N)};
  nq_board_place(&boards[1], 0, 1);
  FOR_EACH_ENGINE(engine) FOR_EACH_KERNEL(kernel) {
    if (kernel != NQ_PORTABLE && !engine->has_kernels) continue;
    for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
      int calls = 0;
      nq_options options = options_for(engine->name, kernel, 2);
      options.stop = stop_at_third_call;
      options.context = &calls;
      nq_result result = NQ_RESULT_INIT;
      assert_int_equal(nq_count(&boards[i], &options, &result), NQ_STOPPED);
      assert_count_equal(result.count, "0");
      assert_int_equal(result.check, NQ_CHECK_UNKNOWN);
      assert_int_equal(calls, 3);
    }
  }
}

// Callers take different sizes, so that anything shared between counts would show. cmocka cannot
// fail a test from another thread or process, so this only reports.
static bool every_engine_matches(int caller, int threads) {
  nq_board board;
  nq_board_init(&board, 6 + caller % 4);
  FOR_EACH_ENGINE(engine) {
    const nq_options options = {sizeof options, .engine = engine->name, .threads = threads};
    nq_result result = NQ_RESULT_INIT;
    if (nq_count(&board, &options, &result) != NQ_OK || result.check != NQ_CHECK_MATCH)
      return false;
  }
  return true;
}

enum { CALLERS = 4, ROUNDS = 5 };

typedef struct {
  pthread_t thread;
  int number, matches;
} caller;

static void *count_repeatedly(void *context) {
  caller *caller = context;
  for (int round = 0; round < ROUNDS; round++)
    caller->matches += every_engine_matches(caller->number + round, 2);
  return NULL;
}

static void several_threads_count_at_once(void **state) {
  caller callers[CALLERS];
  for (int i = 0; i < CALLERS; i++) {
    callers[i] = (caller){.number = i};
    assert_int_equal(pthread_create(&callers[i].thread, NULL, count_repeatedly, &callers[i]), 0);
  }
  for (int i = 0; i < CALLERS; i++) pthread_join(callers[i].thread, NULL);
  for (int i = 0; i < CALLERS; i++) assert_int_equal(callers[i].matches, ROUNDS);
}

static void a_parallel_region_counts_with_or_without_nesting(void **state) {
  const nq_board board = empty_board(8);
  const nq_options options = {sizeof options, .engine = "vector", .threads = 3};
  for (int levels = 1; levels <= 2; levels++) {
    omp_set_max_active_levels(levels);
    int matches = 0, inner_threads = 0;
#pragma omp parallel num_threads(CALLERS) reduction(+ : matches, inner_threads)
    {
      matches += every_engine_matches(omp_get_thread_num(), 3);
      nq_result result = NQ_RESULT_INIT;
      nq_count(&board, &options, &result);
      inner_threads += result.threads;
    }
    assert_int_equal(matches, CALLERS);
    assert_int_equal(inner_threads, CALLERS * (levels == 1 ? 1 : 3));
  }
}

// A team of three, and one of eight, since LLVM's runtime adds up their counts in different ways.
static bool teams_count_and_estimate(void) {
  nq_board board;
  nq_board_init(&board, 11);
  for (int threads = 3; threads <= 8; threads += 5) {
    const nq_options options = {sizeof options, .threads = threads, .seconds = 0.01};
    nq_result result = NQ_RESULT_INIT;
    nq_estimate estimate = NQ_ESTIMATE_INIT;
    if (nq_count(&board, &options, &result) != NQ_OK || result.threads != threads ||
        nq_estimate_count(&board, &options, &estimate) != NQ_OK)
      return false;
  }
  return every_engine_matches(0, 1) && every_engine_matches(1, 4);
}

static bool descendants_count(int generations) {
  if (!teams_count_and_estimate()) return false;
  if (!generations) return true;
  const pid_t child = fork();
  if (!child) {
    alarm(HUNG_AFTER_SECONDS / 4);
    _exit(!descendants_count(generations - 1));
  }
  int status;
  return waitpid(child, &status, 0) == child && status == 0;
}

static void a_forked_child_and_its_own_count_on_several_threads(void **state) {
  assert_true(descendants_count(2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_engine_stops_on_the_largest_board),
      cmocka_unit_test(several_threads_count_at_once),
      cmocka_unit_test(a_parallel_region_counts_with_or_without_nesting),
      cmocka_unit_test(a_forked_child_and_its_own_count_on_several_threads),
  };
  alarm(HUNG_AFTER_SECONDS);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
