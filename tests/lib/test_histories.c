// Seeded histories of counts, faults, audits, kills, drops and copies. The count is saved in q, and
// audits in q, in a, or nowhere. Some counts go to the folder `away`, and are copied home later.
#include "api/saved.h"
#include "sampling/plausible.h"
#include "support/saving.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 6, TASKS = N * N, HISTORIES = 100, STEPS = 12 };

static const char *const MACHINES[] = {"faulty", "sound", "other"}, *const FOLDERS[] = {"q", "a"};

static nq_board board;
static uint64_t chance;
static nq_u128 truth[TASKS], saved_before[TASKS];
static bool *was_seen_to_differ; // by task; shared with the processes that are killed
static int records_until_kill;

static int below(int bound) { return (int)nq_random_below(&chance, (uint64_t)bound); }

// ---- The world ----

int __wrap_fsync(int file) { return 0; }
int __wrap_fdatasync(int file) { return 0; }

// The estimate would refuse some of the wrong totals, and so hide a fault in the rule.
nq_status __wrap_nq_check_plausible(const nq_claim *claim, const nq_options *options,
                                    nq_plausibility *plausibility) {
  *plausibility = (nq_plausibility){0};
  return NQ_OK;
}

extern __typeof__(nq_record_for) __real_nq_record_for;

// The faulty machine gets a sixth of its tasks wrong, but never twice in the same way.
nq_journal_record __wrap_nq_record_for(const nq_journal_header *header, uint64_t task,
                                       nq_u128 numerator, nq_times times) {
  if (records_until_kill && !--records_until_kill) _exit(0);
  if (strcmp(header->provenance.machine, "faulty") == 0 && !below(6))
    numerator += 1 + (nq_random(&chance) >> 1);
  if (header->kind == NQ_OF_AUDIT && numerator != saved_before[task])
    was_seen_to_differ[task] = true;
  return __real_nq_record_for(header, task, numerator, times);
}

// ---- Steps ----

static nq_status count(nq_options options) {
  options.engine = "naive";
  return nq_count(&board, &options, &(nq_result)NQ_RESULT_INIT);
}

static nq_status audit(int folders, nq_options options) {
  nq_saved saved = {0};
  assert_int_equal(nq_saved_open(&saved, (nq_folders){FOLDERS, folders}, &options), NQ_OK);
  NQ_FOR_EACH_TASK(task, &saved.rulings.done) {
    saved_before[task] = nq_count_of(nq_entries_of(&saved.ledger, task))->record.numerator;
  }
  nq_saved_close(&saved);
  options.seed = &(uint64_t){nq_random(&chance)};
  return nq_audit(FOLDERS, folders, &options, &(nq_findings)NQ_FINDINGS_INIT);
}

static void copy_home(const char *pattern) {
  glob_t files = {0};
  glob(pattern, 0, NULL, &files);
  for (size_t i = 0; i < files.gl_pathc; i++) {
    char path[256];
    snprintf(path, sizeof path, "q%s", strrchr(files.gl_pathv[i], '/'));
    assert_true(link(files.gl_pathv[i], path) == 0 || access(path, F_OK) == 0);
  }
  globfree(&files);
}

static nq_options options_of(const char *machine, const char *save) {
  return (nq_options){sizeof(nq_options), .threads = 1, .machine = machine, .save = save};
}

static void count_or_audit(bool counts) {
  const char *const count_folders[] = {"q", "q", "away"}, *const audit_folders[] = {"q", "a", NULL};
  nq_options options =
      options_of(MACHINES[below(3)], (counts ? count_folders : audit_folders)[below(3)]);
  options.shards = 1 + (uint32_t)below(2);
  options.shard = (uint32_t)below((int)options.shards);
  options.sample = 1 + (uint64_t)below(TASKS);
  const nq_status status = counts ? count(options) : audit(1 + below(2), options);
  assert_true(status == NQ_SAVED || status == NQ_OK || status == NQ_CHECK_FAILED ||
              status == NQ_INCOMPLETE);
}

static void count_or_audit_until_killed(bool counts) {
  const int records = 1 + below(TASKS / 2);
  const pid_t child = fork();
  if (!child) {
    records_until_kill = records;
    count_or_audit(counts);
    _exit(0);
  }
  int status;
  assert_true(waitpid(child, &status, 0) == child && status == 0);
  chance = nq_random(&chance); // so that the child's faults are not made again
}

// False if the machine has saved nothing there.
static bool drop(const char *machine, int folders) {
  const nq_options options = {sizeof options, .counted_by = machine};
  const nq_status status = nq_drop_machine(FOLDERS, folders, &options, NULL);
  assert_true(status == NQ_OK || status == NQ_BAD_ARGUMENT);
  return status == NQ_OK;
}

static void take_a_step(void) {
  const int kind = below(10);
  if (kind < 6) count_or_audit(kind < 3);
  if (kind == 6) count_or_audit_until_killed(!below(3));
  if (kind == 7 || kind == 8) drop(MACHINES[below(3)], 1 + below(2));
  if (kind == 9) copy_home(below(2) ? "away/*" : "a/*");
}

// ---- The two properties ----

static int keep_numerator(uint64_t task, nq_uint128 numerator, void *numerators) {
  ((nq_u128 *)numerators)[task] = nq_from_words(numerator);
  return 0;
}

// Returns how many such tasks entered a total.
static int assert_no_difference_enters_a_total(int folders) {
  nq_u128 numerators[TASKS];
  if (nq_list_tasks(FOLDERS, folders, NULL, keep_numerator, numerators) != NQ_OK) return 0;
  int entered = 0;
  for (int task = 0; task < TASKS; task++) {
    assert_true(!was_seen_to_differ[task] || numerators[task] == truth[task]);
    entered += was_seen_to_differ[task];
  }
  return entered;
}

static void assert_the_messages_lead_to_the_total(const char *total) {
  for (int round = 0;; round++) {
    notebook notes;
    const nq_options noting = options_noting(&notes);
    nq_result result = NQ_RESULT_INIT;
    if (nq_merge(FOLDERS, 1, &noting, &result) == NQ_OK) {
      assert_count_equal(result.count, total);
      return;
    }
    assert_true(round < 3);
    nq_options options = options_of("sound", NULL);
    if (strstr(notes.last_text, "tasks are missing")) {
      count(options_of("sound", "q"));
    } else {
      assert_string_equal(notes.last_text, "    nqueens audit q --sample 1");
      options.sample = 1;
      audit(1, options);
    }
  }
}

static void begin_history(int number) {
  char folder[16];
  snprintf(folder, sizeof folder, "%d", number);
  assert_true(mkdir(folder, 0777) == 0 && chdir(folder) == 0 && mkdir("a", 0777) == 0);
  chance = (uint64_t)number;
  memset(was_seen_to_differ, 0, TASKS);
  nq_options options = options_of("sound", "q");
  options.prepare = 1;
  assert_int_equal(count(options), NQ_SAVED);
}

static void no_history_lets_a_seen_difference_in_or_leaves_anyone_stuck(void **state) {
  board = empty_board(N);
  nq_board_block(&board, 0, 1);
  was_seen_to_differ = mmap(NULL, TASKS, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  assert_int_equal(count(options_of("sound", "truth")), NQ_OK);
  assert_int_equal(nq_list_tasks((const char *[]){"truth"}, 1, NULL, keep_numerator, truth), NQ_OK);
  int entered = 0;
  for (int history = 0; history < HISTORIES; history++) {
    begin_history(history);
    for (int step = 0; step < STEPS; step++) {
      take_a_step();
      entered += assert_no_difference_enters_a_total(1) + assert_no_difference_enters_a_total(2);
    }
    const bool is_dropped = drop("faulty", 2);
    assert_the_messages_lead_to_the_total("3");
    copy_home("away/*");
    if (!is_dropped) drop("faulty", 2);
    assert_the_messages_lead_to_the_total("3");
    assert_int_equal(chdir(".."), 0);
  }
  assert_true(entered > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_new_folder(no_history_lets_a_seen_difference_in_or_leaves_anyone_stuck),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
