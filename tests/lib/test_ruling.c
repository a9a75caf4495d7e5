// The rule, and what a drop covers, on ledgers that are made without files.
#include "api/engines.h"
#include "audit/ruling.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

static nq_plan plan;
static nq_ledger ledger;
static uint32_t runs;

static int open_plan(void **state) {
  const nq_board board = empty_board(4);
  return nq_plan_choose(&plan, &board, &(nq_options){.engine = "naive"}) != NQ_OK;
}

static int close_plan(void **state) {
  nq_ledger_close(&ledger);
  nq_plan_close(&plan);
  return 0;
}

static void begin_ledger(void) {
  nq_ledger_close(&ledger);
  assert_true(nq_ledger_open(&ledger, &plan));
}

// A machine is a letter, or '?' for a run whose header is lost.
static nq_journal_header new_run(nq_journal_kind kind, char machine) {
  nq_journal_header header = nq_header_for(&plan, kind);
  header.run = ++runs;
  *header.provenance.machine = machine;
  return header;
}

static void add_header(const char *path, nq_journal_header header) {
  assert_true(nq_add_file(&ledger, path, 0, 0));
  if (*header.provenance.machine != '?') assert_true(nq_add_heading(&ledger, &header));
}

static void add_record(const char *path, nq_journal_header header, nq_u128 numerator) {
  add_header(path, header);
  const nq_journal_record record = nq_record_for(&header, 0, numerator, (nq_times){0});
  assert_true(nq_add_entry(&ledger, &record, header.kind, 1));
}

static nq_ruling ruling(void) {
  assert_int_equal(nq_arrange_ledger(&ledger, &(nq_options){0}), NQ_OK);
  return nq_rule_on(&ledger, 0);
}

// ---- The rule ----

// Each word is a record: c for a count or r for a recount, in capitals if it is dropped; its
// machine; and its numerator, or f if it failed.
static const char *verdict_on(const char *words, bool backwards) {
  begin_ledger();
  const int count = ((int)strlen(words) + 1) / 4;
  for (int i = 0; i < count; i++) {
    const char *word = words + 4 * (size_t)(backwards ? count - 1 - i : i);
    const nq_journal_header header =
        new_run(strchr("cC", *word) ? NQ_OF_COUNT : NQ_OF_AUDIT, word[1]);
    const nq_u128 numerator = word[2] == 'f' ? NQ_FAILED_RECOUNT : (nq_u128)word[2];
    add_record("a.journal", header, numerator);
    if (strchr("CR", *word)) add_record("a.dropped", header, numerator);
  }
  const nq_ruling found = ruling();
  return !found.count             ? "missing"
         : found.awaits_audit     ? "awaits an audit"
         : nq_is_disputed(found)  ? "disputed"
         : nq_is_confirmed(found) ? "confirmed"
         : found.is_audited       ? "audited"
                                  : "done";
}

static void the_rule_holds_in_either_order(void **state) {
  static const char *const cases[][2] = {{"ca1", "done"},
                                         {"ra1", "missing"},
                                         {"Ca1 rb2", "missing"},
                                         {"ca1 ca1", "done"},
                                         {"ca1 ra1", "audited"},
                                         {"ca1 rb1", "confirmed"},
                                         {"ca1 cb1", "confirmed"},
                                         {"c?1 rb1", "audited"},
                                         {"c?1 ra1 rb1", "confirmed"},
                                         {"ca1 Cb1", "done"},
                                         {"ca1 cb2", "disputed"},
                                         {"ca1 rb2", "disputed"},
                                         {"ca1 rbf", "disputed"},
                                         {"ca1 rb2 rc1 rd1 ce1", "disputed"},
                                         {"ca2 rb1 rc1 rd1", "disputed"},
                                         {"ca1 Rb2", "awaits an audit"},
                                         {"ca1 Rbf", "awaits an audit"},
                                         {"ca1 C?2", "awaits an audit"},
                                         {"ca1 Rb2 cc1", "awaits an audit"},
                                         {"ca1 Rb2 Rc1", "awaits an audit"},
                                         {"Ca1 Ra2 ca2", "awaits an audit"},
                                         {"ca1 Rb2 rc2", "disputed"},
                                         {"Ca1 Ra2 ca2 ra2", "audited"},
                                         {"Ca1 rb2 cc2", "confirmed"}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++)
    for (int backwards = 0; backwards < 2; backwards++) {
      const char *verdict = verdict_on(cases[i][0], backwards);
      if (strcmp(verdict, cases[i][1]) != 0)
        fail_msg("%s: %s, not %s", cases[i][0], verdict, cases[i][1]);
    }
}

// ---- Drops ----

static void drop_machine(char machine, uint32_t number) {
  nq_journal_header header = new_run(NQ_OF_COUNT, machine);
  header.drop = number;
  add_header("a.dropped", header);
}

static bool counts_after_two_drops(char machine, uint32_t first_seen, uint32_t second_seen) {
  begin_ledger();
  drop_machine('a', 7);
  drop_machine('a', 8);
  nq_journal_header header = new_run(NQ_OF_COUNT, machine);
  header.after[0] = first_seen;
  header.after[1] = second_seen;
  add_record("a.journal", header, 1);
  return ruling().count;
}

static void a_run_counts_only_if_it_saw_every_drop_of_its_machine(void **state) {
  assert_false(counts_after_two_drops('a', 0, 0));
  assert_false(counts_after_two_drops('a', 8, 0));
  assert_false(counts_after_two_drops('a', 7, 9));
  assert_true(counts_after_two_drops('a', 8, 7));
  assert_true(counts_after_two_drops('b', 0, 0));
}

static void a_drop_without_a_number_covers_only_its_own_runs(void **state) {
  begin_ledger();
  nq_journal_header header = new_run(NQ_OF_COUNT, 'a');
  add_header("a.dropped", header);
  *header.provenance.machine = '?';
  add_record("a.journal", header, 1);
  assert_null(ruling().count);
  add_record("b.journal", new_run(NQ_OF_COUNT, 'a'), 1);
  assert_non_null(ruling().count);
}

static void entries_keep_their_order_within_each_task(void **state) {
  begin_ledger();
  const nq_journal_header header = new_run(NQ_OF_COUNT, 'a');
  add_header("a.journal", header);
  uint64_t random = 1;
  for (uint32_t line = 1; line <= 1000; line++) {
    const uint64_t task = nq_random_below(&random, nq_task_total(&ledger));
    const nq_journal_record record = nq_record_for(&header, task, 0, (nq_times){0});
    assert_true(nq_add_entry(&ledger, &record, NQ_OF_COUNT, line));
  }
  ruling();
  uint64_t sum_of_lines = 0;
  for (uint64_t task = 0; task < nq_task_total(&ledger); task++) {
    const nq_entries entries = nq_entries_of(&ledger, task);
    NQ_FOR_EACH_ENTRY(entry, entries) {
      assert_true(entry->record.task == task &&
                  (entry == entries.first || entry[-1].line < entry->line));
      sum_of_lines += entry->line;
    }
  }
  assert_int_equal(sum_of_lines, 500500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_rule_holds_in_either_order),
      cmocka_unit_test(a_run_counts_only_if_it_saw_every_drop_of_its_machine),
      cmocka_unit_test(a_drop_without_a_number_covers_only_its_own_runs),
      cmocka_unit_test(entries_keep_their_order_within_each_task),
  };
  return cmocka_run_group_tests(tests, open_plan, close_plan);
}
