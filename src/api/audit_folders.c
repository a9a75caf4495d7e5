// nq_audit and nq_audit_shards.
#include "api/engines.h"
#include "api/saved.h"
#include "api/structs.h"
#include "audit/auditor.h"
#include "audit/scope.h"
#include "core/note.h"

nq_status nq_audit(const char *const *folders, int folder_count, const nq_options *options,
                   nq_findings *findings) {
  if (!NQ_REACHES(findings, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_findings found = NQ_FINDINGS_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, nq_shard_in(&imported),
                           &imported);
  if (status == NQ_OK)
    status = nq_run_audit(&saved.plan, &saved.journal,
                          nq_choose_engine(&saved.plan.scheme.board).seconds, &found);
  nq_saved_close(&saved);
  nq_export(findings, &found, sizeof found);
  return status;
}

nq_status nq_audit_shards(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *missing) {
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  if (!imported.shards || !missing)
    return nq_note(&imported, NQ_BAD_ARGUMENT, "there are no shards to list");
  nq_saved saved = {0};
  status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, NQ_WHOLE_COUNT, &imported);
  if (status == NQ_OK) status = nq_count_lacking_recounts(&saved.journal, missing);
  nq_saved_close(&saved);
  return status;
}
