// Damage at every byte of a journal, and the parts that the command's tests cannot see into.
#include "api/saved.h"
#include "audit/draw.h"
#include "support/saving.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const here = ".";

// Thousands of tiny counts would wait long for the disk.
int __wrap_fsync(int file) { return 0; }
int __wrap_fdatasync(int file) { return 0; }

static void remove_journals(void) {
  glob_t files = {0};
  glob("*" NQ_JOURNAL_SUFFIX, 0, NULL, &files);
  for (size_t i = 0; i < files.gl_pathc; i++) unlink(files.gl_pathv[i]);
  globfree(&files);
}

// ---- Damage ----

enum { N = 6, SOLUTIONS = 4 };

// Returns how many lines were reported.
static int count_here(void) {
  const nq_board board = empty_board(N);
  notebook notes;
  nq_options options = options_noting(&notes);
  options.engine = "vector";
  options.save = here;
  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
  assert_int_equal(result.count.low, SOLUTIONS);
  return notes.count;
}

typedef struct {
  char text[4096];
  size_t length;
} contents;

static contents whole_journal(void) {
  count_here();
  glob_t files;
  assert_int_equal(glob("*" NQ_JOURNAL_SUFFIX, 0, NULL, &files), 0);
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
  remove_journals();
  FILE *file = fopen("damaged" NQ_JOURNAL_SUFFIX, "w");
  fwrite(text, 1, length, file);
  fclose(file);
  const int reported = count_here();

  nq_saved after = {0};
  const nq_options options = NQ_OPTIONS_INIT;
  assert_int_equal(nq_saved_open(&after, (nq_folders){&here, 1}, &options), NQ_OK);
  assert_int_equal(after.rulings.missing, 0);
  assert_int_equal(after.ledger.entry_count, after.plan.scheme.tasks);
  nq_saved_close(&after);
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
      if (at == strlen("nqueens-journal ") && changes[i] == '3') continue; // a later format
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
  nq_plan plan;
  assert_int_equal(nq_plan_choose(&plan, &board, &(nq_options){.engine = "permutation"}), NQ_OK);
  nq_journal_header written = nq_header_for(&plan, NQ_OF_AUDIT);
  written.run = UINT32_MAX;
  written.began = 4102444800;
  nq_provenance *texts = &written.provenance;
  memset(texts->machine, '%', NQ_TEXT_SIZE - 1);
  memset(texts->cpu, ' ', NQ_TEXT_SIZE - 1);
  memset(texts->commit, 0xff, NQ_TEXT_SIZE - 1);
  memset(texts->compiler, 0x80, NQ_TEXT_SIZE - 1);
  memset(written.route, ' ', NQ_TEXT_SIZE - 1);
  written.seed = UINT64_MAX;
  written.sample = NQ_SAMPLE_TARGETED;
  written.shards = NQ_MAX_SHARDS;
  written.version = NQ_JOURNAL_VERSION;
  memset(written.gpu, ' ', NQ_TEXT_SIZE - 1);
  memset(written.after, 0xff, sizeof written.after);
  written.drop = UINT32_MAX;
  nq_plan_close(&plan);
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_header(line, &written);
  line[strcspn(line, "\n")] = '\0';
  nq_journal_header read;
  assert_true(nq_parse_header(line, &read));
  assert_memory_equal(&read.board, &board, sizeof board);
  assert_int_equal(nq_header_seeds(&read).of_version[2], nq_header_seeds(&written).of_version[2]);
  assert_int_equal(read.run, written.run);
  assert_int_equal(read.began, written.began);
  assert_true(read.sample == written.sample && read.shards == written.shards);
  assert_int_equal(read.drop, written.drop);
  assert_memory_equal(read.after, written.after, sizeof read.after);
  assert_memory_equal(&read.provenance, texts, sizeof *texts);
}

// ---- Shards ----

static void shards_are_frozen(void **state) {
  static const uint32_t of_16[] = {0, 9, 3, 13, 7, 1, 11, 5, 15, 8};
  for (uint64_t task = 0; task < NQ_LENGTH(of_16); task++)
    assert_int_equal(nq_shard_of(task, 16), of_16[task]);
  assert_int_equal(nq_shard_of(100000000, NQ_MAX_SHARDS), 874989);
}

// Costs grow with the task's number, in a sawtooth whose period would defeat `task % K`.
static void shards_balance_periodic_costs(void **state) {
  enum { TASKS = 10000, MOST = 24 };
  for (uint32_t k = 2; k <= MOST; k++)
    for (uint64_t period = k; period <= 4 * k; period *= 2) {
      double cost[MOST] = {0}, all = 0;
      for (uint64_t task = 0; task < TASKS; task++) {
        const double one = (double)((1 + task % period) * (1 + task));
        cost[nq_shard_of(task, k)] += one;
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
  const nq_lottery lottery = nq_lottery_for(&(nq_costs){TASKS, TASKS, groups}, 1);
  const nq_options options = NQ_OPTIONS_INIT;
  nq_task_set saved;
  assert_true(nq_task_set_init(&saved, TASKS));
  for (uint64_t task = TASKS / 2; task < TASKS; task++) nq_task_set_add(&saved, task);
  nq_task_list few, all;
  assert_int_equal(nq_draw(&lottery, &saved, 1000, &options, &few), NQ_OK);
  assert_int_equal(nq_draw(&lottery, &saved, UINT64_MAX, &options, &all), NQ_OK);
  assert_int_equal(all.count, TASKS / 2);
  assert_memory_equal(few.tasks, all.tasks, 1000 * sizeof(uint64_t));
  uint64_t odd = 0;
  for (uint64_t i = 0; i < few.count; i++) odd += few.tasks[i] % 2;
  assert_in_range(odd, 750, 850);
  free(few.tasks);
  free(all.tasks);
  nq_task_set_free(&saved);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_new_folder(a_cut_at_any_byte_is_reported_and_mended),
      test_in_new_folder(a_changed_byte_anywhere_is_reported_and_mended),
      cmocka_unit_test(the_largest_header_reads_back),
      cmocka_unit_test(shards_are_frozen),
      cmocka_unit_test(shards_balance_periodic_costs),
      cmocka_unit_test(samples_follow_cost_and_extend_each_other),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
