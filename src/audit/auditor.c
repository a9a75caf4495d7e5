#include "audit/auditor.h"

#include "audit/disputes.h"
#include "audit/gate.h"
#include "audit/recount.h"
#include "core/note.h"
#include "journal/writer.h"

#include <string.h>

// ---- The seed ----

// When an audit is stopped, the tasks under way are lost, and they tend to be long ones. A fresh
// draw would not pick them again, so the sample would favour short tasks. An audit therefore
// resumes with the seed that is saved in its folder: the latest for the same shard, or else the
// latest for any.
static uint64_t seed_for(const nq_scope *scope, const nq_options *options, uint64_t otherwise) {
  if (options->seed) return *options->seed;
  const nq_ledger *ledger = scope->rulings->ledger;
  char stem[NQ_STEM_SIZE];
  nq_stem_of_run(stem, options);
  const nq_journal_header *latest[2] = {NULL, NULL}; // of other shards, and of this one
  for (size_t i = 0; i < ledger->heading_count; i++) {
    const nq_journal_header *header = &ledger->headings[i].header;
    if (!header->run || header->kind != NQ_OF_AUDIT) continue;
    const nq_file *file = &ledger->files[ledger->headings[i].file];
    if (file->kind != NQ_FILE_OF_RUNS || file->folder != scope->own_folder) continue;
    const char *name = strrchr(file->path, '/') + 1;
    const bool is_own = strncmp(name, stem, strlen(stem)) == 0 && name[strlen(stem)] == '-';
    if (!latest[is_own] || header->began > latest[is_own]->began) latest[is_own] = header;
  }
  return latest[true] ? latest[true]->seed : latest[false] ? latest[false]->seed : otherwise;
}

// ---- The kernel ----

static void tally_kernels(const nq_scope *scope, uint64_t records[NQ_KERNELS]) {
  const nq_ledger *ledger = scope->rulings->ledger;
  NQ_FOR_EACH_TASK(task, &scope->tasks) {
    NQ_FOR_EACH_ENTRY(entry, nq_entries_of(ledger, task)) {
      if (!nq_is_count_by(ledger, entry, scope->suspect)) continue;
      for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
        records[kernel] += strcmp(nq_header_of(ledger, entry)->kernel, nq_kernel_name(kernel)) == 0;
    }
  }
}

// By default an audit takes the kernel that did least of the counting, or the fastest of several
// that did equally little.
static nq_status equip(nq_plan *plan, const nq_scope *scope, nq_options options,
                       nq_findings *findings, const char **route) {
  uint64_t records[NQ_KERNELS] = {0};
  tally_kernels(scope, records);
  nq_kernel least = NQ_PORTABLE;
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
    if (nq_kernel_is_supported(kernel) && records[kernel] <= records[least]) least = kernel;
  if (!options.kernel || strcmp(options.kernel, "auto") == 0)
    options.kernel = nq_kernel_name(least);
  plan->recounts = true;
  const nq_status status = nq_plan_equip(plan, &options);
  findings->kernel = nq_plan_kernel_name(plan);
  findings->memory_bytes = nq_plan_memory(plan);
  *route = plan->engine->recount
               ? "even and odd rows in exchanged roles, with spot checks by plain enumeration"
           : records[plan->kernel] ? "the same code that counted"
                                   : "the same method on another kernel";
  return status;
}

// ---- Findings ----

// A task that was recounted before, but is in this sample too, is not counted in `earlier`.
static void add_findings(nq_findings *findings, nq_scope *scope, const nq_sample *sample,
                         size_t own_file) {
  const nq_ledger *ledger = scope->rulings->ledger;
  NQ_FOR_EACH_TASK(task, &scope->recounted) {
    findings->earlier += !nq_task_set_has(&sample->tasks, task);
  }
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (entry->file == own_file) nq_task_set_add(&scope->recounted, entry->record.task);
  }
  findings->recounted = scope->recounted.members;
  findings->fraction = nq_share_of(&ledger->plan->costs, &scope->recounted);
  findings->disputed = scope->rulings->disputed.members;
  NQ_FOR_EACH_TASK(task, &scope->rulings->disputed) {
    const nq_ruling ruling = nq_rule_on(ledger, task);
    findings->conflicts += ruling.counts_differ;
    findings->differing += ruling.recount_differs && nq_task_set_has(&scope->tasks, task);
  }
}

static nq_status check_total(const nq_rulings *rulings, double count_seconds,
                             const nq_options *options) {
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_pass_gate(rulings, count_seconds, options, &result, NULL);
  if (status == NQ_OK && result.check == NQ_CHECK_MATCH)
    nq_note(options, NQ_OK, "the total matches the known value (%s)", result.source);
  if (status == NQ_OK && result.estimate_check == NQ_ESTIMATE_DISAGREES && !options->save)
    nq_note(options, NQ_OK, "a merge gives that total only with a saved audit of every task");
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

// ---- The whole ----

static nq_status recount_sample(nq_ledger *ledger, nq_rulings *rulings, nq_scope *scope,
                                const char *route, const nq_options *options,
                                nq_findings *findings) {
  const size_t own_file = ledger->file_count;
  nq_sample sample = {0};
  nq_status status = nq_choose_sample(&sample, scope, findings->seed, options);
  if (status == NQ_OK) {
    status = nq_recount(ledger, &sample, route, options);
    nq_rulings_free(rulings);
    if (status == NQ_OUT_OF_MEMORY || !nq_rule_on_all(rulings, ledger, nq_shard_in(options))) {
      status = NQ_OUT_OF_MEMORY;
    } else {
      findings->route = route;
      add_findings(findings, scope, &sample, own_file);
    }
  }
  nq_sample_free(&sample);
  return status;
}

nq_status nq_run_audit(nq_plan *plan, nq_ledger *ledger, nq_rulings *rulings, double count_seconds,
                       const nq_options *options, nq_findings *findings) {
  nq_scope scope;
  const char *route = NULL;
  nq_status status = nq_scope_open(&scope, rulings, options) ? NQ_OK : NQ_OUT_OF_MEMORY;
  findings->seed = seed_for(&scope, options, findings->seed);
  findings->tasks_done = scope.tasks.members;
  if (status == NQ_OK) status = equip(plan, &scope, *options, findings, &route);
  if (status == NQ_OK && options->save) status = nq_make_journal_folder(options);
  if (status == NQ_OK) status = recount_sample(ledger, rulings, &scope, route, options, findings);
  nq_scope_close(&scope);
  if (status == NQ_OK) return check_total(rulings, count_seconds, options);
  return findings->disputed ? nq_note_disputes(rulings, options) : status;
}
