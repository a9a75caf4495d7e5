// nq_gather_evidence: reads the folders, and has audit/evidence.h say what they show.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/evidence.h"

nq_status nq_gather_evidence(const char *const *folders, int folder_count,
                             const nq_options *options, nq_evidence **evidence) {
  if (!evidence) return NQ_BAD_ARGUMENT;
  *evidence = NULL;
  nq_options imported;
  nq_saved saved = {0};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, &imported);
  if (status == NQ_OK)
    status = nq_evidence_for(&saved.rulings, nq_seconds_of(&saved.ledger), &imported, evidence);
  nq_saved_close(&saved);
  return status;
}
