// nq_audit and nq_audit_shards, for a count or for each square of a table.
#include "api/saved.h"
#include "api/seed.h"
#include "api/structs.h"
#include "audit/auditor.h"
#include "audit/scope.h"
#include "core/note.h"
#include "core/run/relay.h"
#include "core/system/clock.h"
#include "journal/saved_table.h"
#include "util/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct request request;

struct request {
  nq_options options;
  nq_status (*visit)(request *request, nq_saved *saved, const nq_options *options);
  int squares;
  bool has_tasks, has_machine; // whether any count has saved tasks, and any by that machine

  nq_relay relay;
  nq_findings findings;
  bool has_failed;

  uint32_t shards;
  uint64_t *missing;
};

// ---- Each count ----

static bool has_count_by(const nq_ledger *ledger, const char *machine) {
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (nq_is_count_by(ledger, entry, machine)) return true;
  }
  return false;
}

static nq_status visit_if_wanted(request *request, nq_saved *saved, const nq_options *options) {
  if (saved->rulings.missing && !saved->rulings.done.members) return NQ_OK;
  request->has_tasks = true;
  if (options->counted_by && !has_count_by(&saved->ledger, options->counted_by)) return NQ_OK;
  request->has_machine = true;
  return request->visit(request, saved, options);
}

// The audit of a table is saved as a table is, in a subfolder for each square.
static nq_status read_count(void *context, nq_folders folders) {
  request *request = context;
  nq_options options = request->options;
  char *subfolder = NULL;
  if (request->squares && options.save) {
    if (asprintf(&subfolder, "%s%s", options.save, strrchr(*folders.paths, '/')) < 0)
      return NQ_OUT_OF_MEMORY;
    options.save = subfolder;
  }
  nq_saved saved = {0};
  nq_status status = nq_saved_open_to_audit(&saved, folders, &options);
  if (status == NQ_OK) status = visit_if_wanted(request, &saved, &options);
  nq_saved_close(&saved);
  free(subfolder);
  return status;
}

static nq_status read_counts(request *request, nq_folders folders) {
  const nq_options *options = &request->options;
  nq_status status = nq_check_folders(folders, options);
  if (status == NQ_OK)
    status = nq_for_each_count(folders, options, read_count, request, &request->squares);
  if (status != NQ_OK || request->has_machine) return status;
  if (!request->has_tasks)
    return nq_note(options, NQ_INCOMPLETE, "no task is saved yet, so there is nothing to audit");
  return nq_refuse_machine(options);
}

// ---- Auditing ----

static void add_findings(nq_findings *sum, const nq_findings *part) {
  if (part->route) sum->route = part->route;
  sum->kernel = part->kernel;
  sum->seed = part->seed;
  sum->tasks_done += part->tasks_done;
  sum->recounted += part->recounted;
  sum->earlier += part->earlier;
  sum->differing += part->differing;
  sum->conflicts += part->conflicts;
  sum->disputed += part->disputed;
  sum->fraction += part->fraction; // nq_audit divides this by the number of squares
  sum->memory_bytes = NQ_MAX(sum->memory_bytes, part->memory_bytes);
}

// A square that fails does not keep the others from being audited.
static nq_status audit_count(request *request, nq_saved *saved, const nq_options *options) {
  const double DEFAULT_SECONDS = 600;
  request->relay.caller = options;
  request->relay.runs = NQ_MAX(request->squares, 1);
  nq_options relayed = nq_relayed_options(&request->relay);
  if (!relayed.seconds && !relayed.sample) relayed.seconds = DEFAULT_SECONDS;
  relayed.seconds /= request->relay.runs;
  nq_findings part = {.seed = request->findings.seed};
  const nq_status status = nq_run_audit(&saved->plan, &saved->ledger, &saved->rulings,
                                        nq_seconds_of(&saved->ledger), &relayed, &part);
  add_findings(&request->findings, &part);
  nq_relay_finish_run(&request->relay);
  request->has_failed |= status == NQ_CHECK_FAILED;
  const bool is_stopped = options->stop && options->stop(options->context);
  return status == NQ_CHECK_FAILED && !is_stopped ? NQ_OK : status;
}

nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                   nq_findings *findings) {
  if (!NQ_REACHES(findings, memory_bytes)) return NQ_BAD_ARGUMENT;
  request request = {.visit = audit_count, .relay.began = nq_now(), .findings = NQ_FINDINGS_INIT};
  nq_status status = nq_options_import(&request.options, options);
  if (status == NQ_OK) status = nq_pick_seed(&request.findings.seed, &request.options);
  if (status == NQ_OK) status = read_counts(&request, (nq_folders){folders, folder_count});
  request.findings.fraction /= NQ_MAX(request.squares, 1);
  nq_export(findings, &request.findings, sizeof request.findings);
  return request.has_failed ? NQ_CHECK_FAILED : status;
}

// ---- Listing shards ----

static nq_status add_lacking(request *request, nq_saved *saved, const nq_options *options) {
  nq_scope scope;
  const bool has_room =
      nq_scope_open(&scope, &saved->rulings, options) &&
      nq_add_lacking_recounts(&scope, request->shards, options->sample, request->missing);
  nq_scope_close(&scope);
  return has_room ? NQ_OK : NQ_OUT_OF_MEMORY;
}

nq_status nq_audit_shards(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *missing) {
  request request = {.visit = add_lacking, .missing = missing};
  const nq_status status = nq_options_import(&request.options, options);
  if (status != NQ_OK) return status;
  request.shards = request.options.shards;
  if (!request.shards || !missing)
    return nq_note(&request.options, NQ_BAD_ARGUMENT, "there are no shards to list");
  request.options.shards = 0; // so that the tasks of every shard are ruled on
  memset(missing, 0, request.shards * sizeof *missing);
  return read_counts(&request, (nq_folders){folders, folder_count});
}
