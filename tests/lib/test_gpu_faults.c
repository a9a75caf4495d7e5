// Drivers that fail, and kernels that are wrong. Neither may give a total, nor lose a finished
// task.
#include "core/gpu/program.h"
#include "support/driver.h"
#include "support/saving.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <string.h>

static nq_status count_8_on(int threads, const char *save, notebook *notes) {
  const nq_board board = empty_board(8);
  nq_options options = options_noting(notes);
  options.kernel = "gpu:0";
  options.save = save;
  options.threads = threads;
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_count(&board, &options, &result);
  assert_count_equal(result.count, status == NQ_OK ? "92" : "0");
  assert_int_equal(driver.buffers, 0);
  return status;
}

static nq_status count_8(const char *save, notebook *notes) { return count_8_on(1, save, notes); }

// ---- Drivers ----

static void any_call_that_fails_is_named_and_leaks_no_buffer(void **state) {
  enum { INVALID_VALUE = -30, FIRST_TASKS_CALLS = 70 };
  for (long call = 1; call <= FIRST_TASKS_CALLS; call++) {
    reset_driver(NULL);
    driver.failing_call = call;
    driver.error = call % 2 ? INVALID_VALUE : NQ_CL_MEM_OBJECT_ALLOCATION_FAILURE;
    notebook notes = {0};
    assert_int_equal(count_8(NULL, &notes), call % 2 ? NQ_SYSTEM_ERROR : NQ_OUT_OF_MEMORY);
    assert_int_equal(notes.count, 1);
    assert_non_null(strstr(notes.last_text, test_device(0)->name));
    assert_non_null(strstr(notes.last_text, call % 2 ? "(-30)" : "ALLOCATION_FAILURE"));
  }
}

static void a_command_that_fails_later_ends_the_count(void **state) {
  driver.fails_events = true;
  driver.error = NQ_CL_OUT_OF_RESOURCES;
  notebook notes = {0};
  assert_int_equal(count_8(NULL, &notes), NQ_SYSTEM_ERROR);
  assert_non_null(strstr(notes.last_text, "could not finish its work"));
}

static void a_device_that_takes_no_form_of_the_join_says_so(void **state) {
  notebook notes = {0};
  set_programs_aside();
  driver.unbuilt = "-DTEAM";
  assert_int_equal(count_8_on(8, NULL, &notes), NQ_SYSTEM_ERROR);
  int rejected = 0;
  for (const nq_program *program = test_device(0)->programs; program; program = program->next)
    rejected += program->was_rejected;
  restore_programs();
  assert_true(rejected >= 3);
  assert_int_equal(driver.refusals, rejected); // and not once for each thread
  assert_non_null(strstr(notes.last_text, "could not build a kernel"));
}

static void the_tasks_that_were_finished_stay_saved(void **state) {
  assert_int_equal(count_8(NULL, &(notebook){0}), NQ_OK);
  driver.failing_call = driver.calls / 2 * 3;
  driver.error = NQ_CL_DEVICE_NOT_AVAILABLE;
  assert_int_equal(count_8("q", &(notebook){0}), NQ_SYSTEM_ERROR);
  nq_summary summary = NQ_SUMMARY_INIT;
  assert_int_equal(nq_summarize((const char *[]){"q"}, 1, NULL, &summary, NULL), NQ_OK);
  assert_in_range(summary.tasks_done, 1, summary.tasks - 1);
  assert_int_equal(count_8("q", &(notebook){0}), NQ_OK);
}

// The total of N=8 would fail its check in any case, so it is the note that shows what noticed.
static void a_kernel_that_never_ran_fails_the_check(void **state) {
  const char *const kernels[] = {"join", "flush", "unfold", "multiply"};
  for (size_t i = 0; i < NQ_LENGTH(kernels); i++) {
    notebook notes = {0};
    driver.lost = kernels[i];
    assert_int_equal(count_8(NULL, &notes), NQ_CHECK_FAILED);
    assert_non_null(strstr(notes.last_text, "own checks failed in task"));
  }
}

static void so_does_a_slab_that_never_arrived(void **state) {
  for (long slab = 2; slab <= 12; slab++) {
    reset_driver(NULL);
    notebook notes = {0};
    driver.lost_slab = slab;
    assert_int_equal(count_8(NULL, &notes), NQ_CHECK_FAILED);
    assert_non_null(strstr(notes.last_text, "own checks failed in task"));
  }
}

// ---- Kernels ----

// A short task of N=30 gives no total to check, so only its spot checks can tell.
static nq_status count_task_of_30(void) {
  const nq_board board = empty_board(30);
  rig rig;
  open_gpu_rig(&rig, &board, 100 << 20);
  const nq_tile *tile = rig.tiling->tile;
  while (tile->layer->k < 7 || tile->columns[NQ_ODD].count < 30) tile++;
  nq_split_engine.count(&rig.worker, tile->first_task);
  const nq_status status = rig.watch.status;
  rig.watch.status = NQ_OK;
  close_rig(&rig);
  return status;
}

// Neither fault loses a hit on its way to the matrix, which another check would notice.
static void spot_checks_catch_a_wrong_fold_and_a_wrong_sieve(void **state) {
  const char *const faults[][2] = {{"count[i] = counts[from[i]]", "count[i] = counts[from[i]] + 1"},
                                   {"(ulong)AVOIDS(words[i], columns, ones)", "(ulong)(i % 2)"}};
  assert_int_equal(count_task_of_30(), NQ_OK);
  for (size_t i = 0; i < NQ_LENGTH(faults); i++) {
    reset_driver(NULL);
    memcpy(driver.edit, faults[i], sizeof driver.edit);
    set_programs_aside();
    const nq_status status = count_task_of_30();
    restore_programs();
    assert_true(driver.edits > 0);
    assert_int_equal(status, NQ_CHECK_FAILED);
  }
}

static int reset_in_new_folder(void **state) {
  return reset_driver(state) || enter_new_folder(state);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_call_that_fails_is_named_and_leaks_no_buffer),
      cmocka_unit_test_setup(a_command_that_fails_later_ends_the_count, reset_driver),
      cmocka_unit_test_setup(a_device_that_takes_no_form_of_the_join_says_so, reset_driver),
      cmocka_unit_test_setup_teardown(the_tasks_that_were_finished_stay_saved, reset_in_new_folder,
                                      leave_and_remove_folder),
      cmocka_unit_test_setup(a_kernel_that_never_ran_fails_the_check, reset_driver),
      cmocka_unit_test_setup(so_does_a_slab_that_never_arrived, reset_driver),
      cmocka_unit_test_setup(spot_checks_catch_a_wrong_fold_and_a_wrong_sieve, reset_driver),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
