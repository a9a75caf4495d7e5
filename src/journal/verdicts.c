#include "journal/verdicts.h"

#include "core/note.h"

#include <inttypes.h>

nq_status nq_verdicts_open(nq_verdicts *verdicts, const nq_journal *journal,
                           const nq_task_set *tasks) {
  assert(journal->conflicts.words);
  *verdicts = (nq_verdicts){.journal = journal};
  if (!nq_task_set_init(&verdicts->recounted, tasks->tasks) ||
      !nq_task_set_init(&verdicts->differing, tasks->tasks) ||
      !nq_task_counts_init(&verdicts->recounts, tasks))
    return NQ_OUT_OF_MEMORY;
  return nq_journal_numerators(journal, tasks, &verdicts->saved);
}

void nq_verdicts_close(nq_verdicts *verdicts) {
  nq_task_set_free(&verdicts->recounted);
  nq_task_set_free(&verdicts->differing);
  nq_task_counts_free(&verdicts->saved);
  nq_task_counts_free(&verdicts->recounts);
}

static bool is_compared(const nq_verdicts *verdicts, uint64_t task) {
  return nq_task_count(&verdicts->saved, task) && nq_task_set_has(&verdicts->journal->done, task);
}

bool nq_recount_differs(const nq_verdicts *verdicts, uint64_t task, nq_u128 recount) {
  return is_compared(verdicts, task) && (recount != *nq_task_count(&verdicts->saved, task) ||
                                         nq_task_set_has(&verdicts->journal->conflicts, task));
}

// Of several recounts that differ the last stands, so a fresh one overrules those that were saved.
void nq_verdicts_add(nq_verdicts *verdicts, uint64_t task, nq_u128 recount) {
  if (is_compared(verdicts, task)) nq_task_set_add(&verdicts->recounted, task);
  if (!nq_recount_differs(verdicts, task, recount)) return;
  nq_task_set_add(&verdicts->differing, task);
  *nq_task_count(&verdicts->recounts, task) = recount;
}

// The fault may lie with the audit, so its line is named too.
static nq_status add_entry(void *context, const nq_entry *entry) {
  nq_verdicts *verdicts = context;
  const nq_journal_record *record = &entry->record;
  nq_verdicts_add(verdicts, record->task, record->numerator);
  if (nq_recount_differs(verdicts, record->task, record->numerator))
    nq_note(verdicts->journal->options, NQ_OK,
            "%s:%" PRIu64 ": this recount of task %" PRIu64 " differs from a saved count",
            entry->line->path, entry->line->number, record->task);
  return NQ_OK;
}

nq_status nq_verdicts_add_saved(nq_verdicts *verdicts, const nq_journal *audits) {
  assert(audits->kind == NQ_OF_AUDIT);
  return audits->done.members ? nq_journal_revisit(audits, add_entry, verdicts) : NQ_OK;
}

bool nq_verdicts_contradict(const nq_verdicts *verdicts, const nq_journal_record *record) {
  return nq_task_set_has(&verdicts->differing, record->task) &&
         *nq_task_count(&verdicts->recounts, record->task) != record->numerator;
}

static nq_status note_line(void *context, const nq_entry *entry) {
  const nq_verdicts *verdicts = context;
  const nq_journal_record *record = &entry->record;
  if (!nq_verdicts_contradict(verdicts, record)) return NQ_OK;
  const nq_u128 recount = *nq_task_count(&verdicts->recounts, record->task);
  if (recount != NQ_FAILED_RECOUNT)
    nq_note(verdicts->journal->options, NQ_CHECK_FAILED,
            "DIFFERS: %s:%" PRIu64 ": task %" PRIu64 " is saved as %s, but recounts as %s",
            entry->line->path, entry->line->number, record->task, NQ_DECIMAL(record->numerator),
            NQ_DECIMAL(recount));
  return NQ_OK;
}

nq_status nq_verdicts_note(const nq_verdicts *verdicts) {
  if (!verdicts->differing.members) return NQ_OK;
  const nq_options *options = verdicts->journal->options;
  const bool lines_are_named =
      nq_journal_revisit(verdicts->journal, note_line, (void *)verdicts) == NQ_OK;
  NQ_FOR_EACH_TASK(task, &verdicts->differing) {
    const nq_u128 recount = *nq_task_count(&verdicts->recounts, task);
    if (recount == NQ_FAILED_RECOUNT)
      nq_note(options, NQ_CHECK_FAILED,
              "DIFFERS: task %" PRIu64 " failed the engine's own checks as it was recounted", task);
    else if (!lines_are_named)
      nq_note(options, NQ_CHECK_FAILED, "DIFFERS: task %" PRIu64 " recounts as %s", task,
              NQ_DECIMAL(recount));
  }
  return NQ_CHECK_FAILED;
}
