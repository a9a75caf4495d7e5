// The report as one JSON object. docs/json.md lists its members.
#include "cli/json_members.h"
#include "cli/report/forms.h"
#include "util/bits.h"

#include <math.h>
#include <stdio.h>

// `confirmed` is NULL for auditors.
static void print_machines(const char *name, nq_machines machines, const double *confirmed) {
  json_begin_array(name);
  for (size_t i = 0; i < machines.count; i++) {
    const nq_machine *machine = &machines.at[i];
    json_begin_object(NULL);
    json_machine(machine);
    if (confirmed) {
      json_integer("audited_tasks", machine->audited_tasks);
      json_fraction("audited_fraction", machine->audited_fraction);
      json_fraction("confirmed_fraction", confirmed[i]);
    }
    json_integer("differing", machine->differing);
    json_end_object();
  }
  json_end_array();
}

static void print_dropped(const nq_evidence *evidence) {
  const nq_machines dropped = evidence->dropped;
  json_integer("dropped_records", evidence->dropped_records);
  json_begin_array("dropped_machines");
  for (size_t i = 0; i < dropped.count; i++) json_text(NULL, dropped.at[i].name);
  json_end_array();
  json_begin_array("dropped");
  for (size_t i = 0; i < dropped.count; i++) {
    json_begin_object(NULL);
    json_text("name", dropped.at[i].name);
    json_integer("records", dropped.at[i].tasks);
    json_integer("differing", dropped.at[i].differing);
    json_end_object();
  }
  json_end_array();
}

static void print_estimate(const nq_approximation *estimate, double catches) {
  json_begin_object("estimate");
  json_number("solutions", estimate->solutions);
  json_number("solutions_error", estimate->solutions_error);
  json_integer("walks", estimate->walks);
  json_number("catches", catches > 0 ? catches : NAN);
  json_end_object();
}

static void print_checks(const nq_evidence *evidence) {
  const nq_summary *summary = evidence->summary;
  if (evidence->has_count)
    json_check(evidence->check);
  else
    json_text("check", summary->tasks_done < summary->tasks ? "incomplete" : "failed");
  json_begin_array("checks");
  for (size_t i = 0; i < evidence->check_count; i++) {
    json_begin_object(NULL);
    json_text("claim", evidence->checks[i].claim);
    json_bool("passed", evidence->checks[i].passed);
    json_end_object();
  }
  json_end_array();
  json_estimate_check(evidence->estimate_check);
  if (evidence->estimate)
    print_estimate(evidence->estimate, evidence->estimate_catches);
  else
    json_null("estimate");
}

static void print_colours(const nq_evidence *evidence) {
  json_begin_object("by_colour");
  for (int queens = 0; queens <= evidence->summary->board.n; queens++) {
    const nq_uint128 solutions = evidence->by_colour[queens];
    char name[16];
    snprintf(name, sizeof name, "%d", queens);
    if (solutions.low || solutions.high) json_count(name, solutions);
  }
  json_end_object();
}

static void print_subtotals(const nq_evidence *evidence) {
  if (evidence->has_colours)
    print_colours(evidence);
  else
    json_null("by_colour");
  json_integer("denominator", evidence->denominator);
  if (!evidence->has_count) {
    json_null("by_shard");
    return;
  }
  json_begin_array("by_shard");
  for (int shard = 0; shard < NQ_SUBTOTAL_SHARDS; shard++)
    json_count(NULL, evidence->by_shard[shard]);
  json_end_array();
}

static void print_tasks(const char *name, const char *list_name, const nq_task_sample *tasks) {
  json_integer(name, tasks->count);
  json_begin_array(list_name);
  for (uint64_t i = 0; i < NQ_MIN(tasks->count, NQ_LENGTH(tasks->first)); i++)
    json_integer(NULL, tasks->first[i]);
  json_end_array();
}

static void print_summary(const nq_summary *summary) {
  json_integer("n", (uint64_t)summary->board.n);
  json_board(&summary->board);
  json_text("engine", summary->engine);
  json_text("scheme", summary->scheme);
  json_integer("tasks", summary->tasks);
  json_integer("tasks_done", summary->tasks_done);
  json_fraction("fraction", summary->fraction);
  json_seconds("core_seconds", summary->core_seconds_spent);
  if (summary->gpu_seconds_spent > 0) json_seconds("gpu_seconds", summary->gpu_seconds_spent);
}

void print_evidence_json(const nq_evidence *evidence) {
  json_begin_object(NULL);
  print_summary(evidence->summary);
  if (evidence->has_count)
    json_count("count", evidence->count);
  else
    json_null("count");
  print_checks(evidence);
  print_subtotals(evidence);
  print_machines("machines", evidence->counters, evidence->confirmed_by_counter);
  print_tasks("conflicts", "conflicting_tasks", &evidence->conflicts);
  print_tasks("differing", "differing_tasks", &evidence->differing);
  print_tasks("disputed", "disputed_tasks", &evidence->disputed);
  print_tasks("settled", "settled_tasks", &evidence->settled);
  json_integer("damaged_lines", evidence->summary->damaged_lines);
  print_dropped(evidence);
  json_integer("confirmed_tasks", evidence->confirmed_tasks);
  json_fraction("confirmed_fraction", evidence->confirmed_fraction);
  json_integer("audited_tasks", evidence->audited_tasks);
  json_fraction("audited_fraction", evidence->audited_fraction);
  json_integer("random_recounts", evidence->random_recounts);
  const double bound = evidence->wrong_work_bound;
  json_number("wrong_work_bound", bound < 1 ? bound : NAN);
  print_machines("auditors", evidence->auditors, NULL);
  json_end_object();
}
