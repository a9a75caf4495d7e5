#include "audit/comparison.h"

#include "core/note.h"

#include <inttypes.h>

nq_status nq_comparison_open(nq_comparison *comparison, const nq_journal *journal,
                             const nq_task_set *tasks) {
  assert(journal->conflicts.words);
  *comparison = (nq_comparison){.journal = journal};
  if (!nq_task_set_init(&comparison->recounted, tasks->tasks) ||
      !nq_task_set_init(&comparison->differing, tasks->tasks) ||
      !nq_task_counts_init(&comparison->recounts, tasks))
    return NQ_OUT_OF_MEMORY;
  return nq_journal_numerators(journal, tasks, &comparison->saved);
}

void nq_comparison_close(nq_comparison *comparison) {
  nq_task_set_free(&comparison->recounted);
  nq_task_set_free(&comparison->differing);
  nq_task_counts_free(&comparison->saved);
  nq_task_counts_free(&comparison->recounts);
}

static bool is_compared(const nq_comparison *comparison, uint64_t task) {
  return nq_task_count(&comparison->saved, task) &&
         nq_task_set_has(&comparison->journal->done, task);
}

bool nq_recount_differs(const nq_comparison *comparison, uint64_t task, nq_u128 recount) {
  return is_compared(comparison, task) && (recount != *nq_task_count(&comparison->saved, task) ||
                                           nq_task_set_has(&comparison->journal->conflicts, task));
}

// Of several recounts that differ the last stands, so a fresh one overrules those that were saved.
void nq_comparison_add(nq_comparison *comparison, uint64_t task, nq_u128 recount) {
  if (is_compared(comparison, task)) nq_task_set_add(&comparison->recounted, task);
  if (!nq_recount_differs(comparison, task, recount)) return;
  nq_task_set_add(&comparison->differing, task);
  *nq_task_count(&comparison->recounts, task) = recount;
}

// The fault may lie with the audit, so its line is named too.
static nq_status add_entry(void *context, const nq_entry *entry) {
  nq_comparison *comparison = context;
  const nq_journal_record *record = &entry->record;
  nq_comparison_add(comparison, record->task, record->numerator);
  if (nq_recount_differs(comparison, record->task, record->numerator))
    nq_note(comparison->journal->options, NQ_OK,
            "%s:%" PRIu64 ": this recount of task %" PRIu64 " differs from a saved count",
            entry->line->path, entry->line->number, record->task);
  return NQ_OK;
}

nq_status nq_comparison_add_saved(nq_comparison *comparison, const nq_journal *audits) {
  assert(audits->kind == NQ_OF_AUDIT);
  return audits->done.members ? nq_journal_revisit(audits, add_entry, comparison) : NQ_OK;
}

bool nq_comparison_contradict(const nq_comparison *comparison, const nq_journal_record *record) {
  return nq_task_set_has(&comparison->differing, record->task) &&
         *nq_task_count(&comparison->recounts, record->task) != record->numerator;
}

static nq_status note_line(void *context, const nq_entry *entry) {
  const nq_comparison *comparison = context;
  const nq_journal_record *record = &entry->record;
  if (!nq_comparison_contradict(comparison, record)) return NQ_OK;
  const nq_u128 recount = *nq_task_count(&comparison->recounts, record->task);
  if (recount != NQ_FAILED_RECOUNT)
    nq_note(comparison->journal->options, NQ_CHECK_FAILED,
            "DIFFERS: %s:%" PRIu64 ": task %" PRIu64 " is saved as %s, but recounts as %s",
            entry->line->path, entry->line->number, record->task, NQ_DECIMAL(record->numerator),
            NQ_DECIMAL(recount));
  return NQ_OK;
}

nq_status nq_comparison_note(const nq_comparison *comparison) {
  if (!comparison->differing.members) return NQ_OK;
  const nq_options *options = comparison->journal->options;
  const bool lines_are_named =
      nq_journal_revisit(comparison->journal, note_line, (void *)comparison) == NQ_OK;
  NQ_FOR_EACH_TASK(task, &comparison->differing) {
    const nq_u128 recount = *nq_task_count(&comparison->recounts, task);
    if (recount == NQ_FAILED_RECOUNT)
      nq_note(options, NQ_CHECK_FAILED,
              "DIFFERS: task %" PRIu64 " failed the engine's own checks as it was recounted", task);
    else if (!lines_are_named)
      nq_note(options, NQ_CHECK_FAILED, "DIFFERS: task %" PRIu64 " recounts as %s", task,
              NQ_DECIMAL(recount));
  }
  return NQ_CHECK_FAILED;
}
