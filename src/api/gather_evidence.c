// nq_gather_evidence.
#include "api/engines.h"
#include "api/saved.h"
#include "api/structs.h"
#include "audit/evidence.h"

#include <stdlib.h>

static nq_status gather(nq_folders folders, const nq_options *options, nq_evidence **evidence) {
  nq_saved saved = {0};
  nq_status status = nq_saved_open(&saved, folders, NQ_WHOLE_COUNT, options);
  if (status == NQ_OK) {
    const nq_summary summary = nq_summary_of(&saved.journal);
    status = nq_evidence_for(&saved.journal, &summary, nq_choose_engine(&summary.board).seconds,
                             evidence);
  }
  nq_saved_close(&saved);
  return status;
}

nq_status nq_gather_evidence(const char *const *folders, int folder_count,
                             const nq_options *options, nq_evidence **evidence) {
  if (!evidence) return NQ_BAD_ARGUMENT;
  *evidence = NULL;
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = nq_check_folders((nq_folders){folders, folder_count}, &imported);
  if (status != NQ_OK) return status;
  // A task is credited to its first record, and the order of the arguments must not decide that.
  const char **paths = nq_sorted_paths((nq_folders){folders, folder_count});
  if (!paths) return NQ_OUT_OF_MEMORY;
  status = gather((nq_folders){paths, folder_count}, &imported, evidence);
  free(paths);
  return status;
}
