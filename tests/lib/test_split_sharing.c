// Threads that share a task's loads, forced on boards that are small enough to count whole.
#include "split/route.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <unistd.h>

static const size_t AMPLE = 30 << 20, LEAST_STORE = sizeof(nq_stock) + (64 << 10);

// ---- Small windows ----

static size_t array_factor = 1, load_divisor = 1;
static atomic_int later_stages, windows, overflows;

extern __typeof__(nq_array_bytes) __real_nq_array_bytes;
extern __typeof__(nq_load_bytes) __real_nq_load_bytes;
extern __typeof__(nq_open_stage) __real_nq_open_stage;
extern __typeof__(nq_make_load) __real_nq_make_load;

// A small board's arrays would always fit, so they claim to grow with the window's cells.
size_t __wrap_nq_array_bytes(const nq_shape *shape, size_t scratch_bytes) {
  const size_t cells = (size_t)shape->columns[0].count * (size_t)shape->columns[1].count;
  return __real_nq_array_bytes(shape, scratch_bytes) + array_factor * cells;
}

size_t __wrap_nq_load_bytes(const nq_shape *shape, int colour) {
  return __real_nq_load_bytes(shape, colour) / load_divisor;
}

nq_stage __wrap_nq_open_stage(const nq_route *route, nq_worker *worker, nq_store *store,
                              uint64_t number, int index) {
  const nq_stage stage = __real_nq_open_stage(route, worker, store, number, index);
  later_stages += index > 0 && stage.parts;
  windows += stage.parts > 1;
  return stage;
}

static atomic_bool loads_hang, is_loading;

void __wrap_nq_make_load(nq_load *load, nq_lister *lister, nq_worker *worker) {
  is_loading = true;
  while (loads_hang && !nq_watch_poll(worker->watch)) usleep(1000);
  __real_nq_make_load(load, lister, worker);
  overflows += !holds_all(load);
}

// ---- Runs ----

static nq_plan plan_of(const nq_board *board, int threads, nq_allotment memory) {
  nq_plan plan;
  assert_int_equal(nq_plan_open(&plan, &nq_split_engine, &chained_scheme, board), NQ_OK);
  plan.threads = threads;
  plan.memory = memory;
  return plan;
}

enum { MOST_TASKS = 1000 };

typedef struct {
  nq_u128 of_task[MOST_TASKS], sum;
  uint64_t work;
} numerators;

static nq_status keep(void *found, uint64_t task, nq_u128 numerator, nq_times times) {
  ((numerators *)found)->of_task[task] += numerator;
  return NQ_OK;
}

static numerators run(const nq_board *board, int threads, nq_allotment memory, bool audits) {
  nq_plan plan = plan_of(board, threads, memory);
  assert_true(plan.scheme.tasks <= MOST_TASKS);
  const nq_job job = audits ? nq_plan_recount_job(&plan, 1) : nq_plan_job(&plan);
  numerators found = {0};
  nq_outcome outcome;
  later_stages = windows = overflows = 0;
  assert_int_equal(
      nq_run(&job, &(nq_hooks){.finished = keep, .context = &found}, &(nq_options){0}, &outcome),
      NQ_OK);
  found.sum = outcome.numerator;
  found.work = outcome.work;
  nq_plan_close(&plan);
  return found;
}

static numerators assert_sharing_changes_no_task(const nq_board *board, int threads,
                                                 nq_allotment memory, bool audits) {
  const size_t factor = array_factor;
  array_factor = 0;
  const numerators alone = run(board, 1, (nq_allotment){.scratch_bytes = AMPLE}, false);
  array_factor = factor;
  const numerators shared = run(board, threads, memory, audits);
  assert_memory_equal(shared.of_task, alone.of_task, sizeof alone.of_task);
  return shared;
}

static int with_small_windows(void **state) {
  array_factor = 4000;
  load_divisor = 1;
  return 0;
}

static void totals_and_work_are_the_same_on_any_threads(void **state) {
  static const uint64_t a000170[] = {[14] = 365596, 2279184, 14772512};
  static const int teams[][2] = {{1, 1}, {2, 2}, {64, 3}};
  for (int n = 14; n <= 16; n++) {
    const nq_board board = empty_board(n);
    uint64_t work = 0;
    for (size_t i = 0; i < NQ_LENGTH(teams); i++) {
      const nq_allotment memory = {NQ_LEAST_SCRATCH, AMPLE, teams[i][1]};
      const numerators found = assert_sharing_changes_no_task(&board, teams[i][0], memory, false);
      assert_int_equal(found.sum, NQ_SPLIT_DENOMINATOR * a000170[n]);
      assert_true(windows > 0 && (!work || found.work == work));
      work = found.work;
    }
  }
}

static void a_task_too_large_for_a_store_takes_several_stages(void **state) {
  uint64_t random = 1;
  const nq_board boards[] = {empty_board(16), blocked_board(15, 10, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    assert_sharing_changes_no_task(&boards[i], 4, (nq_allotment){NQ_LEAST_SCRATCH, LEAST_STORE, 2},
                                   false);
    assert_true(later_stages > 0 && windows > 0);
  }
}

// The model expects far too few placements, so the windows must load the rest for themselves.
static void a_load_that_overflows_its_store_is_left_unchanged(void **state) {
  const nq_board board = empty_board(16);
  load_divisor = 100;
  assert_sharing_changes_no_task(&board, 4, (nq_allotment){NQ_LEAST_SCRATCH, LEAST_STORE, 2},
                                 false);
  assert_true(overflows > 0 && windows > 0);
}

static void an_audit_shares_its_loads_too(void **state) {
  for (int n = 13; n <= 14; n++) {
    const nq_board board = empty_board(n);
    array_factor = 8000;
    assert_sharing_changes_no_task(&board, 4, (nq_allotment){NQ_LEAST_SCRATCH, AMPLE, 2}, true);
    assert_true(windows > 0);
  }
}

static int stop_once_loading(void *context) { return is_loading; }

static void a_stop_wakes_the_threads_that_wait_for_a_load(void **state) {
  const nq_board board = empty_board(14);
  nq_plan plan = plan_of(&board, 8, (nq_allotment){NQ_LEAST_SCRATCH, AMPLE, 1});
  const nq_job job = nq_plan_job(&plan);
  nq_outcome outcome;
  is_loading = false;
  loads_hang = true;
  assert_int_equal(nq_run(&job, NULL, &(nq_options){.stop = stop_once_loading}, &outcome),
                   NQ_STOPPED);
  loads_hang = false;
  assert_true(outcome.numerator == 0 && outcome.work == 0);
  nq_plan_close(&plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(totals_and_work_are_the_same_on_any_threads, with_small_windows),
      cmocka_unit_test_setup(a_task_too_large_for_a_store_takes_several_stages, with_small_windows),
      cmocka_unit_test_setup(a_load_that_overflows_its_store_is_left_unchanged, with_small_windows),
      cmocka_unit_test_setup(an_audit_shares_its_loads_too, with_small_windows),
      cmocka_unit_test_setup(a_stop_wakes_the_threads_that_wait_for_a_load, with_small_windows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
