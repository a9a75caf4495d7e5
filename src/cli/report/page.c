// The report as a Markdown page. The same folders always give the same page.
#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/report/forms.h"
#include "cli/report/labels.h"
#include "cli/settings.h"
#include "cli/units.h"
#include "util/bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void print_cell(const char *text) {
  fputs("| ", stdout);
  print_markdown_text(*text ? text : "(not recorded)");
  putchar(' ');
}

static void begin_row(const nq_machine *machine) {
  fputs("| ", stdout);
  print_label(machine);
  putchar(' ');
}

// A bound is rounded up, so that it claims no more than is known.
static double percent_at_most(double share) { return ceil(share * 10000) / 100; }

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
         " tasks are saved, %s of the work, in %.2f core-hours",
         summary->engine, summary->scheme, summary->tasks_done, summary->tasks,
         share_phrase(summary->fraction).text, summary->core_seconds_spent / 3600);
  if (summary->gpu_seconds_spent > 0)
    printf(" and %.2f GPU-hours", summary->gpu_seconds_spent / 3600);
  printf(".\nAudits have recounted %s of the work, and a second machine has confirmed %s.\n",
         share_phrase(evidence->audited_fraction).text,
         share_phrase(evidence->confirmed_fraction).text);
  if (evidence->estimate_check == NQ_ESTIMATE_TOO_THIN)
    puts("\n**No estimate has checked this total**, since the sample was too thin to judge it.");
  if (evidence->estimate_check == NQ_ESTIMATE_DISAGREES && evidence->has_count)
    puts("\n**An independent estimate disagrees with this total.** The total stands because every "
         "task was\nrecounted by a second route.");
  if (!is_empty) print_board(&summary->board);

  puts("\n## Checks\n\n| check | result |\n|---|---|");
  for (size_t i = 0; i < evidence->check_count; i++) {
    print_cell(evidence->checks[i].claim);
    printf("| %s |\n", evidence->checks[i].passed ? "passed" : "**FAILED**");
  }
}

static void print_estimate(const nq_evidence *evidence) {
  const nq_approximation *estimate = evidence->estimate;
  printf("\nAn independent estimate, from %" PRIu64 " random walks down the board, is %.5g with a\n"
         "standard error of %.2g. ",
         estimate->walks, estimate->solutions, estimate->solutions_error);
  if (evidence->estimate_catches > 0)
    printf("It would catch an error of %.2f%% in the total, 99 times in 100.\n",
           percent_at_most(evidence->estimate_catches));
  else
    puts("Too few walks reach a solution, so the sample is too thin to judge how\nnear the total "
         "is.");
}

static bool has_mirrored_colours(const nq_evidence *evidence) {
  const int n = evidence->summary->board.n;
  for (int queens = 0; queens <= n; queens++)
    if (memcmp(&evidence->by_colour[queens], &evidence->by_colour[n - queens],
               sizeof(nq_uint128)) != 0)
      return false;
  return n % 2 == 0;
}

static void print_colours(const nq_evidence *evidence) {
  puts("\nNo scheme or program changes these, so they compare with any other count.");
  if (has_mirrored_colours(evidence))
    puts("A reflection of an even board swaps the colours, so the two halves of this table are\n"
         "mirror images by construction. That they agree is no check.");
  puts("\n| queens on a1's colour | solutions |\n|--:|--:|");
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
      const char *const cells[] = {setup->cpu, setup->program, setup->commit, setup->compiler,
                                   setup->kernel};
      begin_row(&machines.at[m]);
      for (size_t cell = 0; cell < NQ_LENGTH(cells); cell++) print_cell(cells[cell]);
      if (with_route) print_cell(setup->route);
      puts("|");
    }
}

// The table is left out if no machine has used a GPU.
static void print_gpus(nq_machines machines) {
  const char *heading = "\n| machine | GPU | GPU-hours |\n|---|---|--:|\n";
  for (size_t m = 0; m < machines.count; m++)
    for (size_t i = 0; i < machines.at[m].setup_count; i++) {
      const nq_gpu_use *gpu = nq_gpu_of_setup(&machines.at[m], i);
      if (!*gpu->name) continue;
      fputs(heading, stdout);
      heading = "";
      begin_row(&machines.at[m]);
      print_cell(gpu->name);
      printf("| %.2f |\n", gpu->seconds / 3600);
    }
}

static void print_machines(nq_machines machines, bool are_auditors) {
  printf("\n| machine | tasks | repeats | share of the work | core-hours | from | to |%s\n"
         "|---|--:|--:|--:|--:|---|---|%s\n",
         are_auditors ? " recounts that differ |" : "", are_auditors ? "--:|" : "");
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *machine = &machines.at[i];
    begin_row(machine);
    printf("| %" PRIu64 " | %" PRIu64 " | %s | %.2f ", machine->tasks, machine->repeats,
           share_phrase(machine->fraction).text, machine->core_seconds / 3600);
    print_cell(date_phrase(machine->first_date).text);
    print_cell(date_phrase(machine->last_date).text);
    if (are_auditors) printf("| %" PRIu64 " ", machine->differing);
    puts("|");
  }
  print_setups(machines, are_auditors);
  print_gpus(machines);
}

static void print_tasks(const char *label, const nq_task_sample *tasks) {
  printf("- %s: %" PRIu64, label, tasks->count);
  const uint64_t listed = NQ_MIN(tasks->count, NQ_LENGTH(tasks->first));
  for (uint64_t i = 0; i < listed; i++) printf("%s%" PRIu64, i ? ", " : " (task ", tasks->first[i]);
  puts(listed < tasks->count ? " and others)" : listed ? ")" : "");
}

static void print_dropped(nq_machines dropped) {
  puts("\n| dropped machine | records | those that differ |\n|---|--:|--:|");
  for (size_t i = 0; i < dropped.count; i++) {
    begin_row(&dropped.at[i]);
    printf("| %" PRIu64 " | %" PRIu64 " |\n", dropped.at[i].tasks, dropped.at[i].differing);
  }
}

static void print_differences(const nq_evidence *evidence) {
  puts("\n## Differences and lines left out\n");
  print_tasks("Tasks saved with two different counts", &evidence->conflicts);
  print_tasks("Tasks whose recount differs", &evidence->differing);
  print_tasks("Still disputed", &evidence->disputed);
  printf("- Damaged lines: %" PRIu64 "\n- Dropped records: %" PRIu64 "\n",
         evidence->summary->damaged_lines, evidence->dropped_records);
  if (evidence->dropped.count) print_dropped(evidence->dropped);
}

static phrase share_of_own_work(const nq_machine *machine, double fraction) {
  return share_phrase(machine->fraction > 0 ? fraction / machine->fraction : 0);
}

static void print_confirmation(const nq_evidence *evidence) {
  printf("\n## Confirmation\n\nA task is confirmed once two machines have got the same "
         "numerator, by counts or by audits. That\nholds for %" PRIu64
         " of the tasks, %s of the whole count's work. An audit on the machine that "
         "counted\nconfirms nothing, but it still tests the code.\n\n"
         "| counted by | share of its work that is confirmed | that is audited |\n|---|--:|--:|\n",
         evidence->confirmed_tasks, share_phrase(evidence->confirmed_fraction).text);
  for (size_t i = 0; i < evidence->counters.count; i++) {
    const nq_machine *machine = &evidence->counters.at[i];
    begin_row(machine);
    if (machine->tasks)
      printf("| %s | %s |\n", share_of_own_work(machine, evidence->confirmed_by_counter[i]).text,
             share_of_own_work(machine, machine->audited_fraction).text);
    else
      puts("| it only repeated the work of others | |");
  }
}

static void print_bound(const nq_evidence *evidence) {
  if (!evidence->random_recounts) {
    puts("None was drawn at random from the finished count, so they say nothing of the rest.");
    return;
  }
  printf("Of those, %" PRIu64 " came from a random draw", evidence->random_recounts);
  if (evidence->wrong_work_bound < 1)
    printf(". By these alone, with 95%% confidence, at most\n**%.2f%%** of the work is wrong.\n",
           percent_at_most(evidence->wrong_work_bound));
  else
    puts(evidence->disputed.count ? ". They bound nothing while a task is disputed."
                                  : ", which is too few to bound the share of wrong work.");
}

static void print_audits(const nq_evidence *evidence) {
  puts("\n## Audits\n");
  if (!evidence->audited_tasks) {
    puts("These folders hold no recount of a saved task.");
    return;
  }
  printf("Audits recounted %" PRIu64 " of the tasks, %s of the whole count's work.\n",
         evidence->audited_tasks, share_phrase(evidence->audited_fraction).text);
  print_bound(evidence);
  puts("\n| counted by | tasks recounted | share of its work | lines that differ "
       "|\n|---|--:|--:|--:|");
  for (size_t i = 0; i < evidence->counters.count; i++) {
    const nq_machine *machine = &evidence->counters.at[i];
    begin_row(machine);
    printf("| %" PRIu64 " | %s | %" PRIu64 " |\n", machine->audited_tasks,
           share_of_own_work(machine, machine->audited_fraction).text, machine->differing);
  }
  puts("\nThese machines did the recounting.");
  print_machines(evidence->auditors, true);
}

// ---- Limits ----

static bool has_nameless(nq_machines machines) {
  return machines.count && !*machines.at[machines.count - 1].name;
}

// A build from a clean checkout records only the commit's hash. Any other build records a suffix
// such as "-modified", or "unknown".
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
           "  them shows only if it makes one of the checks above fail. A second count would "
           "repeat a fault in\n"
           "  the code, which only an audit's other route can find.\n",
           summary->tasks_done - evidence->audited_tasks);
  puts("- That the method is right. An audit uses the same program and the same division into "
       "tasks, so a\n"
       "  fault that its route shares with the count passes it.");
  if (evidence->confirmed_tasks < summary->tasks_done)
    printf("- That the hardware was sound. No other machine has confirmed %" PRIu64
           " of the saved tasks. A second\n  count on other machines would, for less than a full "
           "audit.\n",
           summary->tasks_done - evidence->confirmed_tasks);
  if (evidence->has_self_audit)
    puts(
        "- That the audits ran on other hardware: a machine recounted tasks that it also counted.");
  if (has_nameless(evidence->counters))
    puts("- Where or when every task ran: some records are of format 1, whose times are by the "
         "wall clock,\n"
         "  or have lost their header.");
  if (has_uncertain_sources(evidence->counters) || has_uncertain_sources(evidence->auditors))
    puts("- Exactly which sources were built: not every build is from a clean checkout.");
  puts("- That the files are honest. Anyone can write a name, a date or a recount with a valid "
       "checksum.\n"
       "  To rule that out, audit a copy of the count's journals yourself.");
}

void print_evidence_page(const nq_evidence *evidence, bool wants_names) {
  choose_labels(evidence, wants_names);
  print_total(evidence);
  if (evidence->estimate) print_estimate(evidence);
  if (evidence->has_count) print_subtotals(evidence);
  if (evidence->counters.count) {
    puts("\n## Machines\n\nShares of the work are by the engine's model of its costs.");
    print_machines(evidence->counters, false);
    print_confirmation(evidence);
  }
  print_differences(evidence);
  print_audits(evidence);
  print_limits(evidence);
  free_labels();
}
