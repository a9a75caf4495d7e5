// nq_summarize: how far a saved count has come.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/gate.h"

#include <string.h>

static void count_missing(const nq_task_set *done, uint32_t shards, uint64_t missing[]) {
  memset(missing, 0, shards * sizeof *missing);
  for (uint64_t task = 0; shards && task < done->tasks; task++)
    if (!nq_task_set_has(done, task)) missing[nq_shard_of(task, shards)]++;
}

nq_status nq_summarize(const char *const *folders, int folder_count, const nq_options *options,
                       nq_summary *summary, uint64_t *missing) {
  if (!NQ_REACHES(summary, core_seconds_left)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_summary found = NQ_SUMMARY_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, NQ_WHOLE_COUNT, &imported);
  if (status == NQ_OK) {
    found = nq_summary_of(&saved.journal);
    if (missing) count_missing(&saved.journal.done, imported.shards, missing);
    status = nq_check_disputes(&saved.journal);
  }
  nq_saved_close(&saved);
  nq_export(summary, &found, sizeof found);
  return status;
}
