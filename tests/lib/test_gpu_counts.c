// Whole counts on the device: their tasks, their memory, and their calls to the driver.
#include "core/gpu/backlog.h"
#include "core/system/clock.h"
#include "support/driver.h"
#include "support/saving.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- What the tests control ----

static double affordable_cost = INFINITY; // the real one follows the device's pace
static size_t load_divisor = 1;
static atomic_int overflows;

double __wrap_nq_affordable_cost(nq_gpu *gpu) { return affordable_cost; }

extern __typeof__(nq_load_bytes) __real_nq_load_bytes;
extern __typeof__(nq_load_more) __real_nq_load_more;

size_t __wrap_nq_load_bytes(const nq_shape *shape, int colour) {
  return __real_nq_load_bytes(shape, colour) / load_divisor;
}

void __wrap_nq_load_more(const nq_load *load, nq_load_cursor *cursor, nq_blocks *blocks,
                         nq_lister *lister, nq_worker *worker) {
  overflows++;
  __real_nq_load_more(load, cursor, blocks, lister, worker);
}

// ---- Tasks ----

enum { MOST_TASKS = 1000 };

typedef struct {
  nq_u128 of_task[MOST_TASKS];
  double gpu_seconds;
} numerators;

static nq_status keep(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  numerators *found = context;
  found->of_task[task] += numerator;
  found->gpu_seconds += times.gpu_seconds;
  return NQ_OK;
}

typedef struct {
  const char *kernel;
  int threads;
  bool audits;
  nq_allotment memory; // zero for the plan's own
} setting;

static nq_status count_tasks(const nq_board *board, setting how, numerators *found) {
  nq_plan plan;
  assert_int_equal(nq_plan_open(&plan, &nq_split_engine, &chained_scheme, board), NQ_OK);
  assert_int_equal(
      nq_plan_equip(&plan, &(nq_options){.kernel = how.kernel, .threads = how.threads}), NQ_OK);
  assert_true(plan.scheme.tasks <= MOST_TASKS);
  if (how.memory.scratch_bytes) plan.memory = how.memory;
  const nq_job job = how.audits ? nq_plan_recount_job(&plan, 1) : nq_plan_job(&plan);
  nq_outcome outcome;
  memset(found, 0, sizeof *found);
  const nq_status status =
      nq_run(&job, &(nq_hooks){.finished = keep, .context = found}, &(nq_options){0}, &outcome);
  assert_int_equal(driver.buffers, 0);
  nq_plan_close(&plan);
  if (status != NQ_OK) return status;
  assert_true(outcome.numerator > 0 && outcome.work > 0);
  assert_int_equal(outcome.gpu_seconds > 0, how.kernel != NULL);
  assert_true(fabs(found->gpu_seconds - outcome.gpu_seconds) < 1e-6);
  return NQ_OK;
}

static void assert_tasks_are_the_cpus(const nq_board *board, setting how) {
  static numerators on_cpu, on_gpu;
  assert_int_equal(count_tasks(board, (setting){.threads = 1}, &on_cpu), NQ_OK);
  overflows = 0;
  assert_int_equal(count_tasks(board, how, &on_gpu), NQ_OK);
  assert_memory_equal(on_gpu.of_task, on_cpu.of_task, sizeof on_cpu.of_task);
}

static void every_task_of_odd_even_and_blocked_boards_matches_by_both_routes(void **state) {
  uint64_t random = 1;
  const nq_board boards[] = {empty_board(1),
                             empty_board(13),
                             empty_board(14),
                             blocked_board(12, 10, &random),
                             nearly_full_board(31, 11, &random),
                             nearly_full_board(32, 12, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++)
    for (int audits = 0; audits < 2; audits++)
      assert_tasks_are_the_cpus(&boards[i], (setting){"gpu:0", 2, .audits = audits});
}

static const nq_allotment SMALL_STORES = {NQ_LEAST_GPU_SCRATCH, sizeof(nq_stock) + (460 << 10), 2};

static void two_devices_count_side_by_side_with_stores_or_without(void **state) {
  const nq_board board = empty_board(14);
  assert_tasks_are_the_cpus(&board, (setting){"gpu:0,1", .threads = 3});
  assert_tasks_are_the_cpus(&board, (setting){"gpu:0,1", 5, .memory = SMALL_STORES});
  assert_true(test_device(0)->programs && test_device(1)->programs);
}

static void a_load_that_overflows_its_store_is_sent_in_parts(void **state) {
  const nq_board board = empty_board(16);
  load_divisor = 100;
  assert_tasks_are_the_cpus(&board, (setting){"gpu:0", 3, .memory = SMALL_STORES});
  load_divisor = 1;
  assert_true(overflows > 0);
}

static void a_failure_among_many_threads_leaves_no_wrong_task(void **state) {
  static numerators on_cpu, on_gpu;
  const nq_board board = empty_board(14);
  assert_int_equal(count_tasks(&board, (setting){.threads = 1}, &on_cpu), NQ_OK);
  for (long i = 0; i < 16; i++) {
    reset_driver(NULL);
    driver.failing_call = 1 + 3 * i * i;
    driver.error = NQ_CL_DEVICE_NOT_AVAILABLE;
    const setting how = {"gpu:0,1", 5, i % 4 < 2, i % 2 ? SMALL_STORES : (nq_allotment){0}};
    assert_int_equal(count_tasks(&board, how, &on_gpu), NQ_SYSTEM_ERROR);
    for (int task = 0; task < MOST_TASKS; task++)
      assert_true(!on_gpu.of_task[task] || on_gpu.of_task[task] == on_cpu.of_task[task]);
  }
}

// ---- GPU time ----

static _Atomic double skipped_seconds;
static double seconds_for_a_load;

extern __typeof__(nq_now) __real_nq_now;
extern __typeof__(nq_make_load) __real_nq_make_load;

double __wrap_nq_now(void) { return __real_nq_now() + skipped_seconds; }

void __wrap_nq_make_load(nq_load *load, nq_lister *lister, nq_worker *worker) {
  if (seconds_for_a_load) skipped_seconds = skipped_seconds + seconds_for_a_load;
  __real_nq_make_load(load, lister, worker);
}

static void the_time_that_a_thread_spends_loading_is_not_the_gpus(void **state) {
  static numerators found;
  const nq_board board = empty_board(12);
  seconds_for_a_load = 1000;
  const double began = __real_nq_now();
  assert_int_equal(count_tasks(&board, (setting){"gpu:0", .threads = 1}, &found), NQ_OK);
  seconds_for_a_load = 0;
  assert_true(found.gpu_seconds < __real_nq_now() - began + 1 && skipped_seconds > 0);
}

// ---- Memory ----

// Nothing is allocated until the count begins.
static void a_plan_for_any_board_fits_a_device_of_8_gigabytes(void **state) {
  nq_device *device = test_device(0);
  const nq_device before = *device;
  device->memory_bytes = UINT64_C(8000000000);
  device->largest_buffer = device->memory_bytes / 4;
  device->compute_units = 40;
  for (int n = 20; n <= NQ_MAX_N; n++)
    for (int threads = 0; threads <= 64; threads += 64) {
      const nq_board board = empty_board(n);
      nq_plan plan;
      const nq_options options = {
          .kernel = "gpu:0", .threads = threads, .memory_bytes = UINT64_MAX};
      assert_int_equal(nq_plan_for(&plan, &board, &options), NQ_OK);
      const uint64_t lanes = (uint64_t)plan.gpus.lanes * plan.gpus.lane_bytes;
      assert_true(nq_plan_memory(&plan) + lanes <= device->memory_bytes / 4 * 3);
      assert_true(NQ_MAX(plan.memory.scratch_bytes, plan.memory.store_bytes) <=
                  device->largest_buffer);
      assert_true(plan.threads >= 2);
      nq_plan_close(&plan);
    }
  *device = before;
}

static void a_memory_cap_holds_on_the_device_too(void **state) {
  const nq_board board = empty_board(14);
  nq_options options = {sizeof options, .kernel = "gpu:0", .threads = 4, .memory_bytes = 1 << 20};
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_count(&board, &options, &result), NQ_MEMORY_LIMIT);
  options.memory_bytes = result.memory_bytes;
  assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
  assert_int_equal(result.threads, 1);
  assert_in_range(driver.device_bytes, NQ_LEAST_GPU_SCRATCH, options.memory_bytes / 3 * 4);
}

// ---- Calls. On a GPU they set the pace of a small board, and on PoCL nothing shows it. ----

static atomic_int waits; // for all that has been queued

static bool seems_fast; // so that no batch is ended for its length

extern __typeof__(nq_admit_work) __real_nq_admit_work;

bool __wrap_nq_admit_work(nq_gpu *gpu, nq_batch *batch, double cost) {
  return seems_fast || __real_nq_admit_work(gpu, batch, cost);
}

extern __typeof__(nq_collect) __real_nq_collect;

const void *__wrap_nq_collect(nq_stream *stream, nq_span from) {
  waits++;
  return __real_nq_collect(stream, from);
}

// The task has one window, which is large enough for spot checks, and one slab to a fill.
static void open_task_of_22(rig *rig, uint64_t *task) {
  const nq_board board = empty_board(22);
  open_gpu_rig(rig, &board, 0);
  const nq_tile *tile = rig->tiling->tile;
  while (tile->layer->k < 5 || tile->columns[NQ_ODD].count < 100) tile++;
  *task = tile->first_task + 1;
}

static void a_window_makes_few_calls_and_waits_once(void **state) {
  rig rig;
  uint64_t task;
  open_task_of_22(&rig, &task);
  nq_split_engine.count(&rig.worker, task - 1); // loads the tile
  reset_driver(NULL);
  waits = 0;
  seems_fast = true;
  assert_true(nq_split_engine.count(&rig.worker, task) > 0);
  seems_fast = false;

  const long steps = nq_task_of(rig.tiling, task).sets[NQ_ODD], slabs = driver.joins;
  const long fills = 2 * (steps + 1), picks = 4;
  assert_in_range(slabs, steps + 1, fills);
  assert_true(driver.launches <= 3 * slabs + fills + steps + picks);
  assert_true(driver.commands - driver.launches - driver.events == slabs + 2);
  assert_true(driver.events <= 2);         // one may be for a change of staging buffers
  assert_true(driver.blocking_calls <= 1); // which may have to be mapped
  assert_int_equal(waits, 1);
  close_rig(&rig);
}

static void a_slow_device_gets_its_work_in_shorter_launches(void **state) {
  rig rig;
  uint64_t task;
  open_task_of_22(&rig, &task);
  const int units = test_device(0)->compute_units;
  test_device(0)->compute_units = 1;
  const nq_u128 numerator = nq_split_engine.count(&rig.worker, task);
  const long joins = driver.joins;
  affordable_cost = 1;
  assert_true(nq_split_engine.count(&rig.worker, task) == numerator);
  affordable_cost = INFINITY;
  test_device(0)->compute_units = units;
  assert_true(driver.joins - joins > 3 * joins);
  close_rig(&rig);
}

extern __typeof__(nq_affordable_cost) __real_nq_affordable_cost;

static void the_backlog_holds_half_a_second_at_the_devices_pace(void **state) {
  nq_gpu gpu = {.device = test_device(0), .recent_seconds = 1000, .recent_cost = 1e13};
  pthread_mutex_init(&gpu.lock, NULL);
  const double cost = __real_nq_affordable_cost(&gpu);
  assert_true(fabs(cost / 1e9 - 1) < 0.01);
  nq_batch batch = {0};
  assert_false(nq_admit_work(&gpu, &batch, cost) && nq_admit_work(&gpu, &batch, 100 * cost));
  int admitted = 1;
  while (nq_admit_work(&gpu, &batch, 1.01 * cost)) admitted++;
  assert_int_equal(admitted, 4);
  gpu.queued_seconds = 0;
  assert_true(nq_admit_work(&gpu, &batch, 100 * cost));
}

// ---- Forks ----

static void the_child_of_a_fork_is_told_why_it_cannot_use_the_device(void **state) {
  const nq_board board = empty_board(12);
  const pid_t child = fork();
  if (!child) {
    notebook notes = {0};
    nq_options options = options_noting(&notes);
    nq_result result = NQ_RESULT_INIT;
    const bool counts_on_cpu = nq_count(&board, &options, &result) == NQ_OK;
    options.kernel = "gpu:0";
    _exit(!(counts_on_cpu && nq_count(&board, &options, &result) == NQ_UNSUPPORTED_KERNEL &&
            strstr(notes.last_text, "forked")));
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
  assert_tasks_are_the_cpus(&board, (setting){"gpu:0", .threads = 2});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(every_task_of_odd_even_and_blocked_boards_matches_by_both_routes,
                             reset_driver),
      cmocka_unit_test_setup(two_devices_count_side_by_side_with_stores_or_without, reset_driver),
      cmocka_unit_test_setup(a_load_that_overflows_its_store_is_sent_in_parts, reset_driver),
      cmocka_unit_test_setup(a_failure_among_many_threads_leaves_no_wrong_task, reset_driver),
      cmocka_unit_test_setup(the_time_that_a_thread_spends_loading_is_not_the_gpus, reset_driver),
      cmocka_unit_test_setup(a_plan_for_any_board_fits_a_device_of_8_gigabytes, reset_driver),
      cmocka_unit_test_setup(a_memory_cap_holds_on_the_device_too, reset_driver),
      cmocka_unit_test_setup(a_window_makes_few_calls_and_waits_once, reset_driver),
      cmocka_unit_test_setup(a_slow_device_gets_its_work_in_shorter_launches, reset_driver),
      cmocka_unit_test_setup(the_backlog_holds_half_a_second_at_the_devices_pace, reset_driver),
      cmocka_unit_test_setup(the_child_of_a_fork_is_told_why_it_cannot_use_the_device,
                             reset_driver),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
