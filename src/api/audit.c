// nq_audit: a sample of a saved count, counted again.
#include "api/engines.h"
#include "api/saved.h"
#include "api/structs.h"
#include "core/note.h"
#include "core/total.h"
#include "journal/recount.h"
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

static const char *route_of(const nq_journal *journal) {
  if (journal->plan->engine->recount) return "the engine's second method";
  return journal->records_by_kernel[journal->plan->kernel] ? "the same code that counted"
                                                           : "the same method on another kernel";
}

static nq_status recount_sample(const nq_journal *journal, nq_findings *findings) {
  const nq_options *options = journal->options;
  const double seconds =
      options->seconds > 0 || options->sample ? options->seconds : DEFAULT_SECONDS;
  const nq_task_list sample = nq_draw_sample(
      journal, options->sample ? options->sample : MOST_DEFAULT_TASKS, findings->seed);
  if (!sample.tasks) return NQ_OUT_OF_MEMORY;
  findings->route = route_of(journal);
  const nq_status status = nq_recount(journal, sample, seconds, findings);
  free(sample.tasks);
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

static nq_status audit(nq_saved *saved, nq_findings *findings) {
  nq_journal *journal = &saved->journal;
  findings->tasks_done = journal->done.members;
  if (!journal->done.members && nq_journal_missing(journal))
    return nq_note(journal->options, NQ_INCOMPLETE,
                   "no task is saved yet, so there is nothing to audit");
  nq_status status = equip(saved, findings);
  if (status == NQ_OK) status = nq_journal_find_conflicts(journal);
  if (status != NQ_OK && status != NQ_CHECK_FAILED) return status;

  findings->conflicts = journal->conflicts.members;
  status = recount_sample(journal, findings);
  if (findings->conflicts) return NQ_CHECK_FAILED;
  const bool is_finished = journal->done.members == saved->plan.scheme.tasks;
  return is_finished && !total_passes(journal) ? NQ_CHECK_FAILED : status;
}

nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                   nq_findings *findings) {
  if (!NQ_REACHES(findings, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_findings found = NQ_FINDINGS_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = choose_seed(&imported, &found.seed);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, nq_shard_in(&imported),
                           &imported);
  if (status == NQ_OK) status = audit(&saved, &found);
  nq_saved_close(&saved);
  nq_export(findings, &found, sizeof found);
  return status;
}
