// nq_audit and nq_audit_shards: a sample of a saved count, counted again.
#include "api/engines.h"
#include "api/scope.h"
#include "api/structs.h"
#include "audit/recount.h"
#include "core/note.h"
#include "core/total.h"
#include "journal/writer.h"
#include "util/bits.h"
#include "util/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_SECONDS = 600;

// Schemes with more tasks than this have tasks so long that no machine recounts as many in time.
enum { MOST_DEFAULT_TASKS = 1 << 20 };

// A forger who could foresee the seed would know which tasks are safe.
static nq_status choose_seed(const nq_options *options, uint64_t *seed) {
  if (options->seed)
    *seed = *options->seed;
  else if (!nq_draw_entropy(seed))
    return nq_note(options, NQ_SYSTEM_ERROR, "cannot get a random seed: %s", strerror(errno));
  return NQ_OK;
}

// The fastest of the kernels that did least of the counting.
static const char *least_used_kernel(const nq_journal *journal) {
  const uint64_t *records = journal->records_by_kernel;
  nq_kernel least = NQ_PORTABLE;
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
    if (nq_kernel_is_supported(kernel) && records[kernel] <= records[least]) least = kernel;
  return nq_kernel_name(least);
}

static nq_status equip(nq_saved *saved, nq_findings *findings) {
  nq_options options = *saved->journal.options;
  if (nq_is_automatic(options.kernel)) options.kernel = least_used_kernel(&saved->journal);
  const nq_status status = nq_plan_equip(&saved->plan, &options);
  findings->kernel = nq_kernel_name(saved->plan.kernel);
  findings->memory_bytes = nq_plan_memory(&saved->plan);
  return status;
}

// What an audit holds while it runs.
typedef struct {
  nq_task_set candidates; // in the scope, and not recounted before
  nq_task_set compared;   // those that were, and the sample
  nq_task_list sample;
  nq_comparison comparison;
} workings;

// A sample of a given size includes the earlier recounts, which is how an audit resumes.
static nq_status draw(workings *work, const nq_scope *scope, uint64_t seed) {
  const nq_journal *journal = &scope->saved.journal;
  const nq_task_set *tasks = scope->tasks;
  if (!nq_task_set_init(&work->candidates, tasks->tasks) ||
      !nq_task_set_init(&work->compared, tasks->tasks))
    return NQ_OUT_OF_MEMORY;
  const uint64_t size = journal->options->sample;
  uint64_t wanted = size ? size : MOST_DEFAULT_TASKS;
  NQ_FOR_EACH_TASK(task, tasks) {
    // Only a fresh recount can tell which of two counts to delete.
    const bool is_earlier =
        nq_task_set_has(&scope->earlier.done, task) && !nq_task_set_has(&journal->conflicts, task);
    nq_task_set_add(is_earlier ? &work->compared : &work->candidates, task);
    if (is_earlier && size && wanted) wanted--;
  }
  const nq_status status = nq_draw_sample(journal, &work->candidates, wanted, seed, &work->sample);
  for (uint64_t i = 0; status == NQ_OK && i < work->sample.count; i++)
    nq_task_set_add(&work->compared, work->sample.tasks[i]);
  return status;
}

static nq_status recount_and_compare(workings *work, const nq_journal *journal,
                                     nq_findings *findings) {
  const nq_options *options = journal->options;
  nq_comparison *comparison = &work->comparison;
  findings->route = nq_route_of(journal);
  findings->earlier = comparison->recounted.members;
  const double seconds =
      options->seconds > 0 || options->sample ? options->seconds : DEFAULT_SECONDS;
  const nq_status ran = nq_recount(comparison, work->sample, findings->seed, seconds);
  findings->recounted = comparison->recounted.members;
  findings->differing = comparison->differing.members;
  findings->fraction = nq_share_of(&journal->plan->costs, &comparison->recounted);
  return nq_comparison_note(comparison) == NQ_OK ? ran : NQ_CHECK_FAILED;
}

static nq_status recount_sample(const nq_scope *scope, nq_findings *findings) {
  const nq_journal *journal = &scope->saved.journal;
  workings work = {0};
  nq_status status = journal->options->save ? nq_make_journal_folder(journal->options) : NQ_OK;
  if (status == NQ_OK) status = draw(&work, scope, findings->seed);
  if (status == NQ_OK) status = nq_comparison_open(&work.comparison, journal, &work.compared);
  if (status == NQ_OK) status = nq_comparison_add_saved(&work.comparison, &scope->earlier);
  if (status == NQ_OK) status = recount_and_compare(&work, journal, findings);
  nq_comparison_close(&work.comparison);
  free(work.sample.tasks);
  nq_task_set_free(&work.compared);
  nq_task_set_free(&work.candidates);
  return status;
}

static bool total_passes(const nq_journal *journal) {
  nq_result result = NQ_RESULT_INIT;
  const nq_status status =
      nq_check_total(&journal->plan->scheme, journal->numerator, journal->options, &result);
  if (result.check == NQ_CHECK_MATCH)
    nq_note(journal->options, NQ_OK, "the total matches the known value (%s)", result.source);
  return status == NQ_OK;
}

static nq_status audit(nq_scope *scope, nq_findings *findings) {
  nq_saved *saved = &scope->saved;
  nq_journal *journal = &saved->journal;
  findings->tasks_done = scope->tasks->members;
  nq_status status = equip(saved, findings);
  if (status == NQ_OK) status = nq_journal_find_conflicts(journal);
  if (status != NQ_OK && status != NQ_CHECK_FAILED) return status;

  findings->conflicts = journal->conflicts.members;
  status = recount_sample(scope, findings);
  if (findings->conflicts) return NQ_CHECK_FAILED;
  const bool is_finished = journal->done.members == saved->plan.scheme.tasks;
  return is_finished && !total_passes(journal) ? NQ_CHECK_FAILED : status;
}

nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                   nq_findings *findings) {
  if (!NQ_REACHES(findings, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_scope scope = {0};
  nq_findings found = NQ_FINDINGS_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = choose_seed(&imported, &found.seed);
  if (status == NQ_OK)
    status = nq_scope_open(&scope, (nq_folders){folders, folder_count}, nq_shard_in(&imported),
                           &imported);
  if (status == NQ_OK) status = audit(&scope, &found);
  nq_scope_close(&scope);
  nq_export(findings, &found, sizeof found);
  return status;
}

// ---- How far an audit in shards has come ----

static nq_status count_lacking(const nq_scope *scope, const nq_options *options,
                               uint64_t missing[]) {
  const uint32_t shards = options->shards;
  uint64_t *recounted = calloc(shards, sizeof *recounted);
  if (!recounted) return NQ_OUT_OF_MEMORY;
  memset(missing, 0, shards * sizeof *missing);
  NQ_FOR_EACH_TASK(task, scope->tasks) {
    (nq_task_set_has(&scope->earlier.done, task) ? recounted
                                                 : missing)[nq_shard_of(task, shards)]++;
  }
  const uint64_t size = options->sample ? options->sample : UINT64_MAX;
  for (uint32_t shard = 0; shard < shards; shard++)
    missing[shard] = NQ_MIN(missing[shard], size - NQ_MIN(size, recounted[shard]));
  free(recounted);
  return NQ_OK;
}

nq_status nq_audit_shards(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *missing) {
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  if (!imported.shards || !missing)
    return nq_note(&imported, NQ_BAD_ARGUMENT, "there are no shards to list");
  nq_scope scope = {0};
  status = nq_scope_open(&scope, (nq_folders){folders, folder_count}, NQ_WHOLE_COUNT, &imported);
  if (status == NQ_OK) status = count_lacking(&scope, &imported, missing);
  nq_scope_close(&scope);
  return status;
}
