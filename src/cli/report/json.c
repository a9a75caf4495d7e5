// The report as one JSON object. docs/evidence.md lists its members.
#include "cli/machine_json.h"
#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/report/forms.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdio.h>

// `confirmed` is NULL for auditors.
static void print_machines(const char *name, nq_machines machines, const double *confirmed) {
  printf(",\"%s\":[", name);
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *machine = &machines.at[i];
    fputs(i ? ",{" : "{", stdout);
    print_machine_members(machine);
    if (confirmed)
      printf(",\"audited_tasks\":%" PRIu64 ",\"audited_fraction\":%.9g,\"confirmed_fraction\":%.9g",
             machine->audited_tasks, machine->audited_fraction, confirmed[i]);
    printf(",\"differing\":%" PRIu64 "}", machine->differing);
  }
  putchar(']');
}

static void print_dropped(const nq_evidence *evidence) {
  const nq_machines dropped = evidence->dropped;
  printf(",\"dropped_records\":%" PRIu64 ",\"dropped_machines\":[", evidence->dropped_records);
  for (size_t i = 0; i < dropped.count; i++) {
    if (i) putchar(',');
    print_json_string(dropped.at[i].name);
  }
  fputs("],\"dropped\":[", stdout);
  for (size_t i = 0; i < dropped.count; i++) {
    print_text_member(i ? ",{" : "{", "name", dropped.at[i].name);
    printf(",\"records\":%" PRIu64 ",\"differing\":%" PRIu64 "}", dropped.at[i].tasks,
           dropped.at[i].differing);
  }
  putchar(']');
}

static void print_number_or_null(const char *name, bool has_number, double number) {
  printf(",\"%s\":", name);
  if (has_number)
    printf("%.6g", number);
  else
    fputs("null", stdout);
}

static void print_estimate(const nq_evidence *evidence) {
  const nq_approximation *estimate = evidence->estimate;
  fputs(",\"estimate\":", stdout);
  if (!estimate) {
    fputs("null", stdout);
    return;
  }
  printf("{\"solutions\":%.6g,\"solutions_error\":%.6g,\"walks\":%" PRIu64, estimate->solutions,
         estimate->solutions_error, estimate->walks);
  print_number_or_null("catches", evidence->estimate_catches > 0, evidence->estimate_catches);
  putchar('}');
}

static const char *check_word(const nq_evidence *evidence) {
  if (evidence->has_count) return check_name(evidence->check);
  return evidence->summary->tasks_done < evidence->summary->tasks ? "incomplete" : "failed";
}

static void print_checks(const nq_evidence *evidence) {
  printf(",\"check\":\"%s\",\"checks\":[", check_word(evidence));
  for (size_t i = 0; i < evidence->check_count; i++) {
    print_text_member(i ? ",{" : "{", "claim", evidence->checks[i].claim);
    printf(",\"passed\":%s}", evidence->checks[i].passed ? "true" : "false");
  }
  putchar(']');
}

static void print_colours(const nq_evidence *evidence) {
  const char *separator = "";
  putchar('{');
  for (int queens = 0; queens <= evidence->summary->board.n; queens++) {
    const nq_uint128 solutions = evidence->by_colour[queens];
    if (!solutions.low && !solutions.high) continue;
    printf("%s\"%d\":\"%s\"", separator, queens, DECIMAL(solutions));
    separator = ",";
  }
  putchar('}');
}

static void print_subtotals(const nq_evidence *evidence) {
  fputs(",\"by_colour\":", stdout);
  if (evidence->has_colours)
    print_colours(evidence);
  else
    fputs("null", stdout);
  printf(",\"denominator\":%u,\"by_shard\":", evidence->denominator);
  for (int shard = 0; evidence->has_count && shard < NQ_SUBTOTAL_SHARDS; shard++)
    printf("%c\"%s\"", shard ? ',' : '[', DECIMAL(evidence->by_shard[shard]));
  fputs(evidence->has_count ? "]" : "null", stdout);
}

static void print_tasks(const char *name, const char *list_name, const nq_task_sample *tasks) {
  printf(",\"%s\":%" PRIu64 ",\"%s\":[", name, tasks->count, list_name);
  for (uint64_t i = 0; i < NQ_MIN(tasks->count, NQ_LENGTH(tasks->first)); i++)
    printf("%s%" PRIu64, i ? "," : "", tasks->first[i]);
  putchar(']');
}

void print_evidence_json(const nq_evidence *evidence) {
  const nq_summary *summary = evidence->summary;
  printf("{\"n\":%d", summary->board.n);
  write_board_member(stdout, &summary->board);
  printf(",\"engine\":\"%s\",\"scheme\":\"%s\",\"tasks\":%" PRIu64 ",\"tasks_done\":%" PRIu64
         ",\"fraction\":%.9g,\"core_seconds\":%.6f",
         summary->engine, summary->scheme, summary->tasks, summary->tasks_done, summary->fraction,
         summary->core_seconds_spent);
  if (summary->gpu_seconds_spent > 0) printf(",\"gpu_seconds\":%.6f", summary->gpu_seconds_spent);
  print_text_member(",", "count", evidence->has_count ? DECIMAL(evidence->count) : "");
  print_checks(evidence);
  print_estimate(evidence);
  print_subtotals(evidence);
  print_machines("machines", evidence->counters, evidence->confirmed_by_counter);
  print_tasks("conflicts", "conflicting_tasks", &evidence->conflicts);
  print_tasks("differing", "differing_tasks", &evidence->differing);
  print_tasks("disputed", "disputed_tasks", &evidence->disputed);
  print_tasks("settled", "settled_tasks", &evidence->settled);
  printf(",\"damaged_lines\":%" PRIu64, summary->damaged_lines);
  print_dropped(evidence);
  printf(",\"confirmed_tasks\":%" PRIu64 ",\"confirmed_fraction\":%.9g,\"audited_tasks\":%" PRIu64
         ",\"audited_fraction\":%.9g,\"random_recounts\":%" PRIu64,
         evidence->confirmed_tasks, evidence->confirmed_fraction, evidence->audited_tasks,
         evidence->audited_fraction, evidence->random_recounts);
  print_number_or_null("wrong_work_bound", evidence->wrong_work_bound < 1,
                       evidence->wrong_work_bound);
  print_machines("auditors", evidence->auditors, NULL);
  puts("}");
}
