#include "audit/auditor.h"

#include "audit/disputes.h"
#include "audit/gate.h"
#include "audit/recount.h"
#include "core/note.h"
#include "journal/writer.h"
#include "util/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_SECONDS = 600;

// A forger who could foresee the seed would know which tasks are safe.
static nq_status choose_seed(const nq_options *options, uint64_t *seed) {
  if (options->seed)
    *seed = *options->seed;
  else if (!nq_draw_entropy(seed))
    return nq_note(options, NQ_SYSTEM_ERROR, "cannot get a random seed: %s", strerror(errno));
  return NQ_OK;
}

// The fastest of the kernels that did least of the counting.
static const char *least_used_kernel(const nq_journal *count) {
  const uint64_t *records = count->records_by_kernel;
  nq_kernel least = NQ_PORTABLE;
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
    if (nq_kernel_is_supported(kernel) && records[kernel] <= records[least]) least = kernel;
  return nq_kernel_name(least);
}

static nq_status equip(nq_plan *plan, const nq_journal *count, nq_findings *findings) {
  nq_options options = *count->options;
  if (!options.kernel || strcmp(options.kernel, "auto") == 0)
    options.kernel = least_used_kernel(count);
  plan->recounts = true;
  const nq_status status = nq_plan_equip(plan, &options);
  findings->kernel = nq_plan_kernel_name(plan);
  findings->memory_bytes = nq_plan_memory(plan);
  return status;
}

static nq_status recount_sample(nq_scope *scope, nq_votes *fresh, nq_findings *findings) {
  const nq_journal *count = scope->ledger.count;
  const nq_options *options = count->options;
  nq_sample sample = {0};
  nq_status status = nq_choose_sample(&sample, scope, findings->seed);
  if (status == NQ_OK) {
    findings->route = nq_route_of(count);
    NQ_FOR_EACH_TASK(task, &scope->recounted) {
      findings->earlier += !nq_task_set_has(&sample.tasks, task);
    }
    const bool has_limit = options->seconds > 0 || options->sample;
    status = nq_recount(scope, &sample, has_limit ? options->seconds : DEFAULT_SECONDS, fresh);
    findings->recounted = scope->recounted.members;
    findings->fraction = nq_share_of(&count->plan->costs, &scope->recounted);
  }
  nq_sample_free(&sample);
  return status;
}

// ---- What differs ----

static bool has_fresh_difference(const nq_ruling *ruling) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (!vote->folder && nq_count_other_than(ruling, vote->numerator) != NQ_NO_COUNT) return true;
  }
  return false;
}

static void tally_rulings(const nq_scope *scope, nq_findings *findings) {
  const nq_ledger *ledger = &scope->ledger;
  findings->disputed = ledger->disputed;
  for (const nq_ruling *at = ledger->rulings; at < ledger->rulings + ledger->ruling_count; at++) {
    const bool is_disputed = at->standing == NQ_DISPUTED;
    findings->conflicts += is_disputed && at->is_conflict;
    findings->differing += nq_task_set_has(&scope->tasks, at->task) &&
                           ((is_disputed && at->recount_differs) || has_fresh_difference(at));
  }
}

// What an audit has found is worth the wait for another reading, even after a request to stop.
static nq_status record_differences(nq_scope *scope, const nq_votes *fresh, bool is_stopped) {
  nq_ledger *ledger = &scope->ledger;
  const nq_options *options = ledger->count->options;
  nq_options unstoppable = *options;
  unstoppable.stop = NULL;
  ledger->count->options = ledger->audits.options = &unstoppable;
  nq_status status = fresh->count ? nq_ledger_rule(ledger, fresh) : NQ_OK;
  if (status == NQ_OK && options->save) status = nq_leave_disputes(ledger);
  if (status == NQ_OK && is_stopped) nq_note_disputes(ledger);
  ledger->count->options = ledger->audits.options = options;
  return status;
}

static nq_status check_total(const nq_ledger *ledger, double count_seconds) {
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_pass_gate(ledger, count_seconds, &result, NULL);
  if (status == NQ_OK && result.check == NQ_CHECK_MATCH)
    nq_note(ledger->count->options, NQ_OK, "the total matches the known value (%s)", result.source);
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

static nq_status audit(nq_scope *scope, double count_seconds, nq_findings *findings) {
  const nq_options *options = scope->ledger.count->options;
  nq_votes fresh = {0};
  const nq_status ran = recount_sample(scope, &fresh, findings);
  nq_status status = record_differences(scope, &fresh, ran != NQ_OK);
  free(fresh.at);
  if (status != NQ_OK) return status;
  tally_rulings(scope, findings);
  status = ran == NQ_OK ? check_total(&scope->ledger, count_seconds) : ran;
  if (fresh.count && !options->save && (scope->ledger.disputed || scope->ledger.settled))
    nq_note(options, NQ_OK, "this audit is not saved, so a merge will not know what it found");
  if (findings->disputed) return NQ_CHECK_FAILED;
  if (!findings->differing) return status;
  return nq_note(options, NQ_CHECK_FAILED,
                 "DIFFERS: a third machine has decided each difference, but a machine that "
                 "miscounts may have done so elsewhere: audit it with --counted-by, or drop it");
}

nq_status nq_run_audit(nq_plan *plan, nq_journal *count, double count_seconds,
                       nq_findings *findings) {
  const nq_options *options = count->options;
  nq_scope scope = {0};
  nq_status status = choose_seed(options, &findings->seed);
  if (status == NQ_OK) status = nq_scope_open(&scope, count);
  findings->tasks_done = scope.tasks.members;
  if (status == NQ_OK) status = equip(plan, count, findings);
  if (status == NQ_OK && options->save) status = nq_make_journal_folder(options);
  if (status == NQ_OK) status = nq_scope_read_audits(&scope, count);
  if (status == NQ_OK) status = audit(&scope, count_seconds, findings);
  nq_scope_close(&scope);
  return status;
}
