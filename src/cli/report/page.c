// The report as a Markdown page. The same folders always give the same page.
#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/report/forms.h"
#include "cli/settings.h"
#include "cli/units.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_cell(const char *text) {
  fputs("| ", stdout);
  print_markdown_text(*text ? text : "(not recorded)");
  putchar(' ');
}

// ---- The total ----

static void print_board(const nq_board *board) {
  puts(
      "\nA queen may stand on each square marked with a dot, and a1 is at the bottom left.\n\n```");
  for (int row = 0; row < board->n; row++)
    for (int column = 0; column < board->n; column++)
      printf("%c%c", board->allowed[row] >> column & 1 ? '.' : 'x',
             column + 1 < board->n ? ' ' : '\n');
  puts("```");
}

static bool all_passed(const nq_evidence *evidence) {
  for (size_t i = 0; i < evidence->check_count; i++)
    if (!evidence->checks[i].passed) return false;
  return true;
}

static void print_total(const nq_evidence *evidence) {
  const nq_summary *summary = evidence->summary;
  const bool is_empty = is_empty_board(&summary->board);
  printf("# The count of N=%d%s\n\n", summary->board.n, is_empty ? "" : ", with queens or blocks");
  if (!all_passed(evidence))
    fputs("**A check FAILED, so this count is not to be trusted.** ", stdout);
  if (evidence->has_count)
    printf("The total is **%s**.\n", DECIMAL(evidence->count));
  else
    printf("There is no total%s.\n",
           summary->tasks_done < summary->tasks ? ": the count is unfinished" : "");
  printf("\nEngine `%s`, scheme `%s`: %" PRIu64 " of %" PRIu64
         " tasks are saved, %s of the work, in %.2f core-hours.\n",
         summary->engine, summary->scheme, summary->tasks_done, summary->tasks,
         share_phrase(summary->fraction).text, summary->core_seconds_spent / 3600);
  if (!is_empty) print_board(&summary->board);

  puts("\n## Checks\n\n| check | result |\n|---|---|");
  for (size_t i = 0; i < evidence->check_count; i++) {
    print_cell(evidence->checks[i].claim);
    printf("| %s |\n", evidence->checks[i].passed ? "passed" : "**FAILED**");
  }
}

static void print_colours(const nq_evidence *evidence) {
  puts("\nNo scheme or program changes these, so they compare with any other count.\n\n"
       "| queens on a1's colour | solutions |\n|--:|--:|");
  for (int queens = 0; queens <= evidence->summary->board.n; queens++) {
    const nq_uint128 solutions = evidence->by_colour[queens];
    if (solutions.low || solutions.high) printf("| %d | %s |\n", queens, DECIMAL(solutions));
  }
}

static void print_subtotals(const nq_evidence *evidence) {
  puts("\n## Subtotals");
  if (evidence->has_colours) print_colours(evidence);
  printf("\nThese compare with another run of `%s`. Their sum, divided by %u, is the total.\n\n"
         "| shard | sum of its numerators |\n|--:|--:|\n",
         evidence->summary->scheme, evidence->denominator);
  for (int shard = 0; shard < NQ_SUBTOTAL_SHARDS; shard++)
    printf("| %d/%d | %s |\n", shard, NQ_SUBTOTAL_SHARDS, DECIMAL(evidence->by_shard[shard]));
}

// ---- Machines ----

static void print_setups(nq_machines machines, bool with_route) {
  printf(
      "\n| machine | CPU | version | commit | compiler | kernel |%s\n|---|---|---|---|---|---|%s\n",
      with_route ? " route |" : "", with_route ? "---|" : "");
  for (size_t m = 0; m < machines.count; m++)
    for (size_t i = 0; i < machines.at[m].setup_count; i++) {
      const nq_setup *setup = &machines.at[m].setups[i];
      const char *const cells[] = {machines.at[m].name, setup->cpu,      setup->program,
                                   setup->commit,       setup->compiler, setup->kernel};
      for (size_t cell = 0; cell < NQ_LENGTH(cells); cell++) print_cell(cells[cell]);
      if (with_route) print_cell(setup->route);
      puts("|");
    }
}

static void print_machines(nq_machines machines, bool are_auditors) {
  printf("\n| machine | tasks | repeats | share of the work | core-hours | from | to |%s\n"
         "|---|--:|--:|--:|--:|---|---|%s\n",
         are_auditors ? " recounts that differ |" : "", are_auditors ? "--:|" : "");
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *machine = &machines.at[i];
    print_cell(machine->name);
    printf("| %" PRIu64 " | %" PRIu64 " | %s | %.2f ", machine->tasks, machine->repeats,
           share_phrase(machine->fraction).text, machine->core_seconds / 3600);
    print_cell(date_phrase(machine->first_date).text);
    print_cell(date_phrase(machine->last_date).text);
    if (are_auditors) printf("| %" PRIu64 " ", machine->differing);
    puts("|");
  }
  print_setups(machines, are_auditors);
}

static void print_tasks(const char *label, const nq_task_sample *tasks) {
  printf("- %s: %" PRIu64, label, tasks->count);
  const uint64_t listed = NQ_MIN(tasks->count, NQ_LENGTH(tasks->first));
  for (uint64_t i = 0; i < listed; i++) printf("%s%" PRIu64, i ? ", " : " (task ", tasks->first[i]);
  puts(listed < tasks->count ? " and others)" : listed ? ")" : "");
}

static void print_conflicts(const nq_evidence *evidence) {
  puts("\n## Conflicts and lines left out\n");
  print_tasks("Tasks saved with two different counts", &evidence->conflicts);
  print_tasks("Tasks whose recount differs", &evidence->differing);
  printf("- Damaged lines: %" PRIu64 "\n- Dropped records: %" PRIu64,
         evidence->summary->damaged_lines, evidence->dropped_records);
  for (size_t i = 0; i < evidence->dropped.count; i++) {
    fputs(i ? ", " : ", from ", stdout);
    print_markdown_text(evidence->dropped.at[i].name);
  }
  putchar('\n');
}

static void print_audits(const nq_evidence *evidence) {
  puts("\n## Audits\n");
  if (!evidence->audited_tasks) {
    puts("These folders hold no audit.");
    return;
  }
  printf("Audits recounted %" PRIu64 " of the tasks, %s of the whole count's work.\n\n"
         "| counted by | tasks recounted | share of its work | lines that differ "
         "|\n|---|--:|--:|--:|\n",
         evidence->audited_tasks, share_phrase(evidence->audited_fraction).text);
  for (size_t i = 0; i < evidence->counters.count; i++) {
    const nq_machine *machine = &evidence->counters.at[i];
    print_cell(machine->name);
    printf("| %" PRIu64 " | %s | %" PRIu64 " |\n", machine->audited_tasks,
           share_phrase(machine->fraction > 0 ? machine->audited_fraction / machine->fraction : 0)
               .text,
           machine->differing);
  }
  puts("\nThese machines did the recounting.");
  print_machines(evidence->auditors, true);
}

// ---- Limits ----

static bool has_machine(nq_machines machines, const char *name) {
  for (size_t i = 0; i < machines.count; i++)
    if (strcmp(machines.at[i].name, name) == 0) return true;
  return false;
}

static bool an_auditor_counted(const nq_evidence *evidence) {
  for (size_t i = 0; i < evidence->auditors.count; i++)
    if (has_machine(evidence->counters, evidence->auditors.at[i].name)) return true;
  return false;
}

// The name of a clean checkout's commit is its hash and nothing else.
static bool has_uncertain_sources(nq_machines machines) {
  for (size_t m = 0; m < machines.count; m++)
    for (size_t i = 0; i < machines.at[m].setup_count; i++) {
      const char *commit = machines.at[m].setups[i].commit;
      if (commit[strspn(commit, "0123456789abcdef")]) return true;
    }
  return false;
}

static void print_limits(const nq_evidence *evidence) {
  const nq_summary *summary = evidence->summary;
  puts("\n## What this does not show\n");
  if (summary->tasks_done < summary->tasks)
    printf("- Anything about the tasks that are missing, %" PRIu64 " in all.\n",
           summary->tasks - summary->tasks_done);
  if (evidence->has_count && evidence->check == NQ_CHECK_UNKNOWN)
    puts(
        "- That anyone else has found this total: there is no known value to compare it with. Any\n"
        "  check of a remainder above misses an error that is a multiple of its modulus.");
  if (evidence->audited_tasks < summary->tasks_done)
    printf("- That each task is right. No audit recounted %" PRIu64
           " of the saved tasks, and a wrong count among\n"
           "  them shows only if it makes one of the checks above fail.\n",
           summary->tasks_done - evidence->audited_tasks);
  puts("- That the method is right. An audit uses the same program and the same division into "
       "tasks, so a\n"
       "  fault that its route shares with the count passes it.");
  if (an_auditor_counted(evidence))
    puts("- That the audits ran on other hardware: a machine that recounted also counted.");
  if (has_machine(evidence->counters, ""))
    puts("- Where or when every task ran: some records are of format 1, whose times are by the "
         "wall clock,\n"
         "  or have lost their header.");
  if (has_uncertain_sources(evidence->counters) || has_uncertain_sources(evidence->auditors))
    puts("- Exactly which sources were built: not every build is from a clean checkout.");
  puts("- That the files are honest. Anyone can write a name, a date or a recount with a valid "
       "checksum.\n"
       "  To rule that out, audit the count yourself.");
}

void print_evidence_page(const nq_evidence *evidence) {
  print_total(evidence);
  if (evidence->has_count) print_subtotals(evidence);
  if (evidence->counters.count) {
    puts("\n## Machines\n\nShares of the work are by the engine's model of its costs.");
    print_machines(evidence->counters, false);
  }
  print_conflicts(evidence);
  print_audits(evidence);
  print_limits(evidence);
}
