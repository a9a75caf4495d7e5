// Saved counts through the public header alone. tests/cli has more cases, through the command.
#include "support/saving.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const both[] = {"a", "b"};
static notebook notes;

static nq_options saving_to(const char *folder, uint32_t shard, uint32_t shards) {
  nq_options options = options_noting(&notes);
  options.threads = 3;
  options.engine = "naive";
  options.save = folder;
  options.shard = shard;
  options.shards = shards;
  return options;
}

static nq_result count_ending_with(nq_status status, int n, nq_options options) {
  const nq_board board = empty_board(n);
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_count(&board, &options, &result), status);
  return result;
}

static void assert_cause(nq_status status, const char *words) {
  assert_int_equal(notes.last_status, status);
  if (!strstr(notes.last_text, words)) fail_msg("'%s' lacks '%s'", notes.last_text, words);
}

static void shards_are_saved_summarized_merged_and_audited(void **state) {
  nq_options options = saving_to("a", 0, 2);
  assert_count_equal(count_ending_with(NQ_SAVED, 8, options).count, "0");

  nq_summary summary = NQ_SUMMARY_INIT;
  uint64_t missing[2];
  assert_int_equal(nq_summarize(both, 1, &options, &summary, missing), NQ_OK);
  assert_string_equal(summary.scheme, "prefix-1");
  assert_true(summary.board.n == 8 && summary.tasks == 64 && missing[0] == 0 && missing[1] > 0);
  assert_int_equal(summary.tasks_done + missing[1], 64);
  assert_true(summary.fraction == (double)summary.tasks_done / 64);

  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_merge(both, 1, &options, &result), NQ_INCOMPLETE);
  assert_cause(NQ_INCOMPLETE, "of 64 tasks are missing");
  assert_count_equal(result.count, "0");

  count_ending_with(NQ_SAVED, 8, saving_to("b", 1, 2));
  assert_int_equal(nq_merge(both, 2, NULL, &result), NQ_OK);
  assert_count_equal(result.count, "92");
  assert_true(result.check == NQ_CHECK_MATCH && result.board.n == 8 && !result.kernel);
  assert_int_equal(nq_merge(both, 2, &(nq_options){sizeof options, .unique = 1}, &result), NQ_OK);
  assert_count_equal(result.count, "12");

  nq_findings findings = NQ_FINDINGS_INIT;
  options = saving_to(NULL, 0, 0);
  assert_int_equal(nq_audit(both, 2, &options, &findings), NQ_OK);
  assert_true(findings.recounted == 64 && findings.differing == 0 && findings.fraction == 1);
  options.sample = 16;
  options.seed = &(uint64_t){0};
  assert_int_equal(nq_audit(both, 2, &options, &findings), NQ_OK);
  assert_true(findings.recounted == 16 && findings.seed == 0 && findings.fraction == 0.25);
}

static void a_journal_decides_the_engine_and_the_scheme(void **state) {
  nq_options options = saving_to("a", 0, 0);
  options.engine = "vector";
  options.scheme = "prefix-1"; // not its default on an empty board
  options.prepare = 1;
  count_ending_with(NQ_SAVED, 8, options);

  options = saving_to("a", 0, 0);
  options.engine = NULL;
  options.scheme = "frames-1";
  count_ending_with(NQ_BAD_JOURNAL, 8, options);
  assert_cause(NQ_BAD_JOURNAL, "another scheme: prefix-1, not frames-1");
  options.scheme = NULL;
  const nq_result result = count_ending_with(NQ_OK, 8, options);
  assert_count_equal(result.count, "92");
  assert_string_equal(result.engine, "vector");
  assert_string_equal(result.scheme, "prefix-1");
}

static int stop_once_some_is_saved(void *context) {
  nq_summary summary = NQ_SUMMARY_INIT;
  nq_summarize(both, 1, NULL, &summary, NULL);
  return summary.tasks_done > 0;
}

// The count is too long to finish first, and its ticks write to the file while tasks end.
static void a_stopped_count_keeps_its_finished_tasks(void **state) {
  nq_options options = saving_to("a", 0, 0);
  options.engine = "vector";
  options.stop = stop_once_some_is_saved;
  assert_count_equal(count_ending_with(NQ_STOPPED, 18, options).count, "0");
  nq_summary summary = NQ_SUMMARY_INIT;
  assert_int_equal(nq_summarize(both, 1, NULL, &summary, NULL), NQ_OK);
  assert_in_range(summary.tasks_done, 1, summary.tasks - 1);
  assert_int_equal(summary.damaged_lines, 0);
}

static int stop_at_once(void *context) { return 1; }

static void reading_a_journal_can_be_stopped(void **state) {
  nq_options options = saving_to("a", 0, 0);
  count_ending_with(NQ_OK, 8, options);
  options.stop = stop_at_once;
  assert_int_equal(nq_merge(both, 1, &options, &(nq_result)NQ_RESULT_INIT), NQ_STOPPED);
}

// Once the recounting has begun, this takes the count's folder away and asks to stop.
static void hide_the_count(const nq_progress *progress, void *context) { rename("a", "hidden"); }
static int stop_once_hidden(void *context) { return access("a", F_OK) != 0; }

// A large journal takes many seconds to read.
static void a_stopped_audit_does_not_read_the_journal_again(void **state) {
  nq_options options = saving_to("a", 0, 0);
  options.engine = "vector";
  options.stop = stop_once_some_is_saved;
  count_ending_with(NQ_STOPPED, 18, options);
  options = saving_to(NULL, 0, 0);
  options.kernel = "portable";
  options.threads = 1;
  options.progress = hide_the_count;
  options.stop = stop_once_hidden;
  nq_findings findings = NQ_FINDINGS_INIT;
  const nq_status status = nq_audit(both, 1, &options, &findings);
  assert_true(status == NQ_STOPPED || status == NQ_OK); // the few tasks may end before a tick
  assert_non_null(findings.route);
  assert_int_equal(notes.count, 0);
}

static void bad_options_make_no_folder(void **state) {
  count_ending_with(NQ_BAD_ARGUMENT, 8, saving_to("a", 2, 2));
  assert_cause(NQ_BAD_ARGUMENT, "no shard 2 of 2");
  count_ending_with(NQ_BAD_ARGUMENT, 8, saving_to("a", 1, 0));
  count_ending_with(NQ_BAD_ARGUMENT, 8, saving_to("a", 0, NQ_MAX_SHARDS + 1));
  nq_options options = saving_to("a", 0, 0);
  options.shards = 2;
  options.chosen_shards = (const uint8_t[]){0, 0};
  count_ending_with(NQ_BAD_ARGUMENT, 8, options);
  assert_cause(NQ_BAD_ARGUMENT, "none of the 2 shards is chosen");
  options.shard = 1;
  count_ending_with(NQ_BAD_ARGUMENT, 8, options);
  assert_cause(NQ_BAD_ARGUMENT, "not both");
  options = saving_to("a", 0, 0);
  options.scheme = "prefix-0";
  count_ending_with(NQ_UNKNOWN_SCHEME, 8, options);
  assert_cause(NQ_UNKNOWN_SCHEME, "naive has no scheme 'prefix-0'");
  options.kernel = "mmx";
  count_ending_with(NQ_UNKNOWN_KERNEL, 8, options);
  assert_int_equal(access("a", F_OK), -1);
}

static void a_failure_is_explained_in_one_line(void **state) {
  const nq_options options = saving_to("/dev/null/two\nlines", 0, 0);
  count_ending_with(NQ_SYSTEM_ERROR, 8, options);
  assert_cause(NQ_SYSTEM_ERROR, "cannot save to /dev/null/two?lines: Not a directory");
  nq_findings findings = NQ_FINDINGS_INIT;
  assert_int_equal(nq_audit(both, 1, &options, &findings), NQ_BAD_JOURNAL);
  assert_cause(NQ_BAD_JOURNAL, "cannot read a: No such file");
  assert_null(findings.route);
  assert_int_equal(notes.count, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_new_folder(shards_are_saved_summarized_merged_and_audited),
      test_in_new_folder(a_journal_decides_the_engine_and_the_scheme),
      test_in_new_folder(a_stopped_count_keeps_its_finished_tasks),
      test_in_new_folder(reading_a_journal_can_be_stopped),
      test_in_new_folder(a_stopped_audit_does_not_read_the_journal_again),
      test_in_new_folder(bad_options_make_no_folder),
      test_in_new_folder(a_failure_is_explained_in_one_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
