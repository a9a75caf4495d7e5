// nq_drop_machine: all that one machine saved, set aside.
#include "api/saved.h"
#include "api/structs.h"
#include "audit/scope.h"
#include "core/note.h"
#include "journal/dropping.h"
#include "journal/saved_table.h"

typedef struct {
  const nq_options *options;
  nq_dropping tally;
} request;

static nq_status check_readable(void *context, nq_folders folders) {
  nq_drops drops;
  const nq_status status = nq_drops_read(&drops, folders, ((request *)context)->options);
  nq_drops_free(&drops);
  return status;
}

static nq_status drop_in_each(void *context, nq_folders folders) {
  request *request = context;
  nq_status status = NQ_OK;
  for (int i = 0; i < folders.count && status == NQ_OK; i++)
    status = nq_drop_in_folder(folders.paths[i], request->options, &request->tally);
  return status;
}

static nq_status visit_with_squares(nq_folders folders, nq_square_visitor *visit,
                                    request *request) {
  const nq_status status = visit(request, folders);
  return status == NQ_OK ? nq_for_each_square(folders, request->options, visit, request) : status;
}

static nq_status drop(nq_folders folders, request *request) {
  const nq_options *options = request->options;
  nq_status status = nq_check_folders(folders, options);
  if (status != NQ_OK) return status;
  if (!options->counted_by) return nq_note(options, NQ_BAD_ARGUMENT, "there is no machine to drop");
  // A bad folder is refused before any is changed.
  status = visit_with_squares(folders, check_readable, request);
  if (status == NQ_OK) status = visit_with_squares(folders, drop_in_each, request);
  if (status != NQ_OK) return status;
  if (request->tally.doubtful_files)
    return nq_note(options, NQ_INCOMPLETE,
                   "the drop is incomplete: those records may be from '%s'; move their files out "
                   "of the folder, and resume",
                   options->counted_by);
  return request->tally.runs ? NQ_OK : nq_refuse_machine(options);
}

nq_status nq_drop_machine(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *runs) {
  nq_options imported;
  request request = {.options = &imported};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = drop((nq_folders){folders, folder_count}, &request);
  if (runs) *runs = request.tally.runs;
  return status;
}
