// A caller that is linked with the static library, and saves before main. Its constructor runs
// before any that the library might have.
#include "support/saving.h"
#include "support/support.h"

static void *folder;
static nq_status saved = NQ_BAD_ARGUMENT;

__attribute__((constructor(101))) static void save_early(void) {
  const nq_options options = {sizeof options, .engine = "naive", .threads = 1, .save = "."};
  nq_board board;
  if (enter_new_folder(&folder) == 0 && nq_board_init(&board, 6) == NQ_OK)
    saved = nq_count(&board, &options, &(nq_result)NQ_RESULT_INIT);
}

static int remove_folder(void **state) { return leave_and_remove_folder(&folder); }

static void what_a_constructor_saved_has_right_checksums(void **state) {
  assert_int_equal(saved, NQ_OK);
  nq_summary summary = NQ_SUMMARY_INIT;
  assert_int_equal(nq_summarize(&(const char *){"."}, 1, NULL, &summary, NULL), NQ_OK);
  assert_int_equal(summary.damaged_lines, 0);
  assert_int_equal(summary.tasks_done, 36);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(what_a_constructor_saved_has_right_checksums, remove_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
