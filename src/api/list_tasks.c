// nq_list_tasks: a saved count, task by task.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/disputes.h"
#include "audit/gate.h"
#include "core/note.h"

#include <inttypes.h>

// A total that fails its checks is listed all the same, since the list is how to find the fault.
static nq_status list_tasks(const nq_saved *saved, const nq_options *options,
                            nq_task_visitor *visit, void *context) {
  const nq_rulings *rulings = &saved->rulings;
  if (rulings->disputed.members) return nq_note_disputes(rulings, options);
  NQ_FOR_EACH_TASK(task, &rulings->done) {
    const nq_entry *count = nq_count_of(nq_entries_of(&saved->ledger, task));
    if (visit(task, nq_to_words(count->record.numerator), context)) return NQ_STOPPED;
  }
  if (!rulings->missing)
    return nq_pass_gate(rulings, nq_seconds_of(&saved->ledger), options, &(nq_result)NQ_RESULT_INIT,
                        NULL);
  return nq_note(options, NQ_INCOMPLETE, "the list lacks %" PRIu64 " of %" PRIu64 " tasks",
                 rulings->missing, rulings->done.tasks);
}

nq_status nq_list_tasks(const char *const *folders, int folder_count, const nq_options *options,
                        nq_task_visitor *visit, void *context) {
  if (!visit) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, &imported);
  if (status == NQ_OK) status = list_tasks(&saved, &imported, visit, context);
  nq_saved_close(&saved);
  return status;
}
