// nq_merge: the total of a saved count.
#include "api/count_board.h"
#include "api/saved.h"
#include "api/structs.h"

static nq_status merge(const nq_saved *saved, const nq_options *options, nq_result *result) {
  const nq_scheme *scheme = &saved->plan.scheme;
  result->board = scheme->board;
  result->engine = saved->plan.engine->name;
  result->scheme = scheme->name;
  const nq_status status = nq_check_board(&scheme->board, options);
  return status == NQ_OK ? nq_answer_from(&saved->rulings, options, result) : status;
}

nq_status nq_merge(const char *const *folders, int folder_count, const nq_options *options,
                   nq_result *result) {
  if (!NQ_REACHES(result, memory_bytes)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_saved saved = {0};
  nq_result found = NQ_RESULT_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK)
    status = nq_saved_open(&saved, (nq_folders){folders, folder_count}, &imported);
  if (status == NQ_OK) status = merge(&saved, &imported, &found);
  nq_saved_close(&saved);
  nq_export(result, &found, sizeof found);
  return status;
}
