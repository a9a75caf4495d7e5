// Journals on the file systems of clusters, with a clock that the tests control.
#include "api/engines.h"
#include "journal/writer.h"
#include "support/saving.h"
#include "support/support.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static double now;
double __wrap_nq_now(void) { return now; }

static int closed_files;
extern __typeof__(fclose) __real_fclose;
int __wrap_fclose(FILE *file) {
  closed_files++;
  return __real_fclose(file);
}

// As NFS may, this refuses before it looks whether the folder exists.
static int refusal;
extern __typeof__(mkdir) __real_mkdir;
int __wrap_mkdir(const char *path, mode_t mode) {
  if (!refusal || access(path, F_OK) != 0) return __real_mkdir(path, mode);
  errno = refusal;
  return -1;
}

static void parents_that_exist_may_refuse_to_be_made(void **state) {
  assert_int_equal(nq_make_journal_folder(&(nq_options){.save = "home"}), NQ_OK);
  refusal = EACCES;
  assert_int_equal(nq_make_journal_folder(&(nq_options){.save = "home/a"}), NQ_OK);
  refusal = EROFS;
  assert_int_equal(nq_make_journal_folder(&(nq_options){.save = "home/a/b"}), NQ_OK);
  refusal = 0;
  assert_int_equal(access("home/a/b", F_OK), 0);
}

static void a_file_with_records_is_closed_every_few_minutes(void **state) {
  const char *const here = ".";
  const nq_options options = {sizeof options, .engine = "naive", .save = here, .machine = "one"};
  const nq_board board = empty_board(6);
  nq_plan plan;
  assert_int_equal(nq_plan_choose(&plan, &board, &options), NQ_OK);
  nq_journal_header header = nq_header_for(&plan, NQ_OF_COUNT);
  assert_int_equal(nq_begin_run(&header, &(nq_ledger){0}, &options), NQ_OK);
  nq_plan_close(&plan);
  nq_writer *writer;
  assert_int_equal(nq_writer_open(&writer, &header, &options), NQ_OK);

  closed_files = 0;
  for (uint64_t minute = 1; minute <= 60; minute++) {
    now += 60;
    const nq_journal_record record = nq_record_for(&header, minute, 0, (nq_times){0});
    if (minute <= 20) assert_int_equal(nq_writer_append(writer, &record), NQ_OK);
    assert_int_equal(nq_writer_tick(writer), NQ_OK);
  }
  assert_int_equal(closed_files, 4);
  assert_int_equal(nq_writer_close(writer, &options), NQ_OK);

  nq_evidence *evidence;
  assert_int_equal(nq_gather_evidence(&here, 1, NULL, &evidence), NQ_OK);
  assert_int_equal(evidence->counters.count, 1);
  assert_string_equal(evidence->counters.at->name, "one");
  assert_int_equal(evidence->counters.at->tasks, 20);
  nq_evidence_free(evidence);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_new_folder(parents_that_exist_may_refuse_to_be_made),
      test_in_new_folder(a_file_with_records_is_closed_every_few_minutes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
