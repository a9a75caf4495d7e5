// nq_list_tasks: a saved count, task by task.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/disputes.h"
#include "core/note.h"

#include <inttypes.h>

static nq_status list_tasks(nq_journal *journal, nq_task_visitor *visit, void *context) {
  nq_task_counts counts = {0};
  nq_ledger ledger = {0};
  nq_status status = nq_ledger_open(&ledger, journal, false);
  if (status == NQ_OK) status = nq_note_disputes(&ledger);
  if (status == NQ_OK) status = nq_journal_numerators(journal, &journal->done, &counts);
  NQ_FOR_EACH_TASK(task, &journal->done) {
    if (status != NQ_OK) break;
    const nq_ruling *ruling = nq_ruling_on(&ledger, task);
    const nq_u128 numerator = ruling ? ruling->numerator : *nq_task_count(&counts, task);
    if (visit(task, nq_to_words(numerator), context)) status = NQ_STOPPED;
  }
  nq_task_counts_free(&counts);
  nq_ledger_close(&ledger);
  const uint64_t missing = journal->done.tasks - journal->done.members;
  if (status != NQ_OK || !missing) return status;
  return nq_note(journal->options, NQ_INCOMPLETE, "the list lacks %" PRIu64 " of %" PRIu64 " tasks",
                 missing, journal->done.tasks);
}

nq_status nq_list_tasks(const char *const *folders, int folder_count, const nq_options *options,
                        nq_task_visitor *visit, void *context) {
  if (!visit) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, NQ_WHOLE_COUNT, &imported);
  if (status == NQ_OK) status = list_tasks(&saved.journal, visit, context);
  nq_saved_close(&saved);
  return status;
}
