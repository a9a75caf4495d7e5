// Damage at every byte of a journal, and the parts that the command's tests cannot see into.
#include "cli/save.h"
#include "cli/settings.h"
#include "core/known.h"
#include "journal/recount.h"
#include "support/support.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/nqueens-test-XXXXXX";
static const char *const here = ".";

// Thousands of tiny counts would wait long for the disk.
int __wrap_fsync(int file) { return 0; }
int __wrap_fdatasync(int file) { return 0; }

static int notes;
void __wrap_note(const char *format, ...) { notes++; }

static int enter_folder(void **state) { return !mkdtemp(folder) || chdir(folder); }

static int remove_journals(void **state) {
  glob_t files = {0};
  glob("*" JOURNAL_SUFFIX, 0, NULL, &files);
  for (size_t i = 0; i < files.gl_pathc; i++) unlink(files.gl_pathv[i]);
  globfree(&files);
  return 0;
}

static int remove_folder(void **state) { return rmdir(folder); }

// ---- Damage ----

enum { N = 6, SOLUTIONS = 4 };

static uint64_t count_here(void) {
  const given_option given[] = {
      {&save_option, here}, {&engine_option, "vector"}, {&threads_option, "1"}};
  count_report report = {.board = empty_board(N)};
  assert_true(count_and_save(&(arguments){given, NQ_LENGTH(given), NULL, 0}, &report));
  assert_int_equal(report.status, NQ_OK);
  return report.result.count.low;
}

typedef struct {
  char text[4096];
  size_t length;
} contents;

static contents whole_journal(void) {
  count_here();
  glob_t files;
  assert_int_equal(glob("*" JOURNAL_SUFFIX, 0, NULL, &files), 0);
  FILE *file = fopen(files.gl_pathv[0], "r");
  contents whole = {0};
  whole.length = fread(whole.text, 1, sizeof whole.text, file);
  assert_true(feof(file));
  fclose(file);
  globfree(&files);
  return whole;
}

// Returns how many lines were reported.
static int resume_from(const char *text, size_t length) {
  remove_journals(NULL);
  FILE *file = fopen("damaged" JOURNAL_SUFFIX, "w");
  fwrite(text, 1, length, file);
  fclose(file);
  notes = 0;
  assert_int_equal(count_here(), SOLUTIONS);
  const int reported = notes;

  journal after;
  journal_header header;
  assert_true(journal_find_header((folders){&here, 1}, &header));
  journal_read(&after, (folders){&here, 1}, &header, WHOLE_COUNT);
  assert_int_equal(journal_missing(&after), 0);
  assert_int_equal(after.repeated.members, 0);
  journal_close(&after);
  return reported;
}

static void a_cut_at_any_byte_is_reported_and_mended(void **state) {
  const contents whole = whole_journal();
  for (size_t cut = 0; cut < whole.length; cut++) {
    const bool between_lines = !cut || whole.text[cut - 1] == '\n' || whole.text[cut] == '\n';
    assert_int_equal(resume_from(whole.text, cut), !between_lines);
  }
}

static void a_changed_byte_anywhere_is_reported_and_mended(void **state) {
  const contents whole = whole_journal();
  for (size_t at = 0; at < whole.length; at++) {
    const char byte = whole.text[at];
    const char changes[] = {(char)(byte ^ 1), (char)(byte ^ 0x20), '\0'};
    for (size_t i = 0; i < NQ_LENGTH(changes); i++) {
      contents damaged = whole;
      damaged.text[at] = changes[i];
      assert_in_range(resume_from(damaged.text, damaged.length), 1, 2);
    }
  }
}

// ---- Lines ----

static void the_largest_header_reads_back(void **state) {
  nq_board board = empty_board(NQ_MAX_N);
  nq_board_block(&board, 31, 0);
  const journal_header written = journal_new_header(&board, "naive");
  char line[JOURNAL_LINE_SIZE];
  format_header(line, &written);
  line[strcspn(line, "\n")] = '\0';
  journal_header read;
  assert_true(parse_header(line, &read));
  assert_memory_equal(&read.board, &board, sizeof board);
  assert_int_equal(header_seed(&read), header_seed(&written));
}

// ---- Shards ----

static void shards_are_frozen(void **state) {
  static const uint32_t of_16[] = {0, 9, 3, 13, 7, 1, 11, 5, 15, 8};
  for (uint64_t task = 0; task < NQ_LENGTH(of_16); task++)
    assert_int_equal(shard_of(task, 16), of_16[task]);
  assert_int_equal(shard_of(100000000, MOST_SHARDS), 874989);
}

// Costs grow with the task's number, in a sawtooth whose period would defeat `task % K`.
static void shards_balance_periodic_costs(void **state) {
  enum { TASKS = 10000, MOST = 24 };
  for (uint32_t k = 2; k <= MOST; k++)
    for (uint64_t period = k; period <= 4 * k; period *= 2) {
      double cost[MOST] = {0}, all = 0;
      for (uint64_t task = 0; task < TASKS; task++) {
        const double one = (double)((1 + task % period) * (1 + task));
        cost[shard_of(task, k)] += one;
        all += one;
      }
      for (uint32_t i = 0; i < k; i++) assert_float_equal(cost[i] * k / all, 1, 0.1);
    }
}

// ---- Samples ----

static void samples_follow_cost_and_extend_each_other(void **state) {
  enum { TASKS = 100000 };
  static nq_group groups[TASKS];
  for (uint64_t task = 0; task < TASKS; task++) groups[task] = (nq_group){task, task % 2 ? 4 : 1};
  journal saved = {.plan = {.scheme.tasks = TASKS, .costs = {TASKS, TASKS, groups}},
                   .done = task_set_new(TASKS)};
  for (uint64_t task = TASKS / 2; task < TASKS; task++) task_set_add(&saved.done, task);
  task_set none = task_set_new(TASKS);
  const task_list few = draw_sample(&saved, &none, 1000, 1),
                  all = draw_sample(&saved, &none, UINT64_MAX, 1);
  assert_int_equal(all.count, TASKS / 2);
  assert_memory_equal(few.tasks, all.tasks, 1000 * sizeof(uint64_t));
  uint64_t odd = 0;
  for (uint64_t i = 0; i < few.count; i++) odd += few.tasks[i] % 2;
  assert_in_range(odd, 750, 850);
  free(few.tasks);
  free(all.tasks);
  task_set_free(&none);
  task_set_free(&saved.done);
}

static void a_recount_starts_no_task_after_its_time(void **state) {
  const nq_board board = empty_board(8);
  const nq_options options = options_for("naive", NQ_PORTABLE, 2);
  nq_plan plan;
  assert_int_equal(nq_plan_for(&plan, &board, &options), NQ_OK);
  for (int in_time = 0; in_time <= 1; in_time++) {
    recount again;
    const task_list tasks = {(uint64_t[]){9, 3, 40}, 3};
    assert_int_equal(recount_run(&again, &plan, &options, tasks, in_time ? INFINITY : 0, 1), NQ_OK);
    assert_int_equal(again.finished.members, in_time ? 3 : 0);
    recount_free(&again);
  }
  nq_plan_close(&plan);
}

// ---- Modulo 8 ----

static void known_counts_have_the_required_residue(void **state) {
  unsigned residue = 8;
  for (int n = 26; n <= 29; n++) {
    nq_board board = empty_board(n);
    nq_known known = {0};
    assert_true(nq_known_count(&board, &known) && nq_known_residue(&board, &residue));
    assert_int_equal(known.count % 8, residue);
    nq_board_block(&board, 0, 0);
    assert_false(nq_known_residue(&board, &residue));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_cut_at_any_byte_is_reported_and_mended, remove_journals),
      cmocka_unit_test_teardown(a_changed_byte_anywhere_is_reported_and_mended, remove_journals),
      cmocka_unit_test(the_largest_header_reads_back),
      cmocka_unit_test(shards_are_frozen),
      cmocka_unit_test(shards_balance_periodic_costs),
      cmocka_unit_test(samples_follow_cost_and_extend_each_other),
      cmocka_unit_test(a_recount_starts_no_task_after_its_time),
      cmocka_unit_test(known_counts_have_the_required_residue),
  };
  return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
