// Thousands of machines and runs in one folder.
#include "journal/format.h"
#include "support/saving.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum { MACHINES = 1000, RUNS_EACH = 3, RUNS = MACHINES * RUNS_EACH };

static const char *const here = ".";

// Each run saves a task of its own. The machines take turns, and the runs' numbers have no order.
static void write_runs(int machines) {
  const nq_board board = empty_board(19);
  nq_plan plan;
  assert_int_equal(nq_plan_choose(&plan, &board, &(nq_options){.engine = "vector"}), NQ_OK);
  nq_journal_header header = nq_header_for(&plan, NQ_OF_COUNT);
  nq_plan_close(&plan);
  assert_true(header.tasks >= RUNS);
  header.provenance = nq_provenance_here(NULL);
  FILE *file = fopen("all.journal", "w");
  for (int run = 0; run < RUNS; run++) {
    char line[NQ_JOURNAL_LINE_SIZE];
    header.run = (uint32_t)(run + 1) * 0x9e3779b9;
    snprintf(header.provenance.machine, NQ_TEXT_SIZE, "node%04d", run % machines);
    nq_format_header(line, &header);
    fputs(line, file);
    const nq_journal_record record = nq_record_for(&header, (uint64_t)run, 0, (nq_times){0});
    nq_format_record(line, &record, nq_header_seeds(&header));
    fputs(line, file);
  }
  assert_int_equal(fclose(file), 0);
}

static void each_machine_is_listed_once(void **state) {
  write_runs(MACHINES);
  nq_machines machines;
  assert_int_equal(nq_list_machines(&here, 1, NULL, &machines), NQ_OK);
  assert_int_equal(machines.count, MACHINES);
  for (size_t i = 0; i < MACHINES; i++) {
    assert_int_equal(machines.at[i].tasks, RUNS_EACH);
    assert_true(i == 0 || strcmp(machines.at[i - 1].name, machines.at[i].name) < 0);
  }
  nq_machines_free(machines);
}

static void each_run_is_dropped_once(void **state) {
  write_runs(2);
  const nq_options options = {sizeof options, .counted_by = "node0001"};
  for (int again = 0; again < 2; again++) {
    uint64_t runs;
    assert_int_equal(nq_drop_machine(&here, 1, &options, &runs), NQ_OK);
    assert_int_equal(runs, RUNS / 2);
  }
  nq_machines machines;
  assert_int_equal(nq_list_machines(&here, 1, NULL, &machines), NQ_OK);
  assert_true(machines.count == 1 && machines.at->tasks == RUNS / 2);
  assert_string_equal(machines.at->name, "node0000");
  nq_machines_free(machines);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_new_folder(each_machine_is_listed_once),
      test_in_new_folder(each_run_is_dropped_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
