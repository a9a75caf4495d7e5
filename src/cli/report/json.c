// The report as one JSON object. docs/evidence.md lists its members.
#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/report/forms.h"
#include "cli/units.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdio.h>

// What was not recorded is empty, and becomes null.
static void print_text(const char *before, const char *name, const char *text) {
  printf("%s\"%s\":", before, name);
  if (*text)
    print_json_string(text);
  else
    fputs("null", stdout);
}

static void print_setups(const nq_machine *machine) {
  fputs(",\"setups\":[", stdout);
  for (size_t i = 0; i < machine->setup_count; i++) {
    const nq_setup *setup = &machine->setups[i];
    print_text(i ? ",{" : "{", "cpu", setup->cpu);
    print_text(",", "program", setup->program);
    print_text(",", "commit", setup->commit);
    print_text(",", "compiler", setup->compiler);
    print_text(",", "kernel", setup->kernel);
    if (*setup->route) print_text(",", "route", setup->route);
    putchar('}');
  }
  putchar(']');
}

static void print_machines(const char *name, nq_machines machines, bool with_audits) {
  printf(",\"%s\":[", name);
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *machine = &machines.at[i];
    print_text(i ? ",{" : "{", "name", machine->name);
    printf(",\"tasks\":%" PRIu64 ",\"repeats\":%" PRIu64 ",\"fraction\":%.9g,\"core_seconds\":%.6f",
           machine->tasks, machine->repeats, machine->fraction, machine->core_seconds);
    print_text(",", "first_date", date_phrase(machine->first_date).text);
    print_text(",", "last_date", date_phrase(machine->last_date).text);
    if (with_audits)
      printf(",\"audited_tasks\":%" PRIu64 ",\"audited_fraction\":%.9g", machine->audited_tasks,
             machine->audited_fraction);
    printf(",\"differing\":%" PRIu64, machine->differing);
    print_setups(machine);
    putchar('}');
  }
  putchar(']');
}

static const char *check_word(const nq_evidence *evidence) {
  if (evidence->has_count) return check_name(evidence->check);
  return evidence->summary->tasks_done < evidence->summary->tasks ? "incomplete" : "failed";
}

static void print_checks(const nq_evidence *evidence) {
  printf(",\"check\":\"%s\",\"checks\":[", check_word(evidence));
  for (size_t i = 0; i < evidence->check_count; i++) {
    print_text(i ? ",{" : "{", "claim", evidence->checks[i].claim);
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
  print_text(",", "count", evidence->has_count ? DECIMAL(evidence->count) : "");
  print_checks(evidence);
  print_subtotals(evidence);
  print_machines("machines", evidence->counters, true);
  print_tasks("conflicts", "conflicting_tasks", &evidence->conflicts);
  printf(",\"damaged_lines\":%" PRIu64 ",\"dropped_records\":%" PRIu64 ",\"dropped_machines\":[",
         summary->damaged_lines, evidence->dropped_records);
  for (size_t i = 0; i < evidence->dropped.count; i++) {
    if (i) putchar(',');
    print_json_string(evidence->dropped.at[i].name);
  }
  printf("],\"audited_tasks\":%" PRIu64 ",\"audited_fraction\":%.9g", evidence->audited_tasks,
         evidence->audited_fraction);
  print_tasks("differing", "differing_tasks", &evidence->differing);
  print_machines("auditors", evidence->auditors, false);
  puts("}");
}
