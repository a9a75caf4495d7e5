// nq_drop_machine: sets aside all the records of one machine, run or file.
#include "api/saved.h"
#include "api/structs.h"
#include "core/note.h"
#include "journal/dropping.h"
#include "journal/saved_table.h"
#include "journal/writer.h"

#include <inttypes.h>

// Nothing is written until all the folders have been read, so that a bad folder is refused before
// any is changed.
typedef enum { FINDING, WRITING } pass;

typedef struct {
  nq_options options;
  pass pass;
  uint64_t runs;
  nq_journal_header example;
  bool is_incomplete;
} request;

static nq_status write_drop(request *request, const nq_ledger *ledger) {
  const nq_options *options = &request->options;
  nq_status status = request->runs ? nq_write_drop(ledger, &request->example, options) : NQ_OK;
  if (status == NQ_OK && options->counted_by && ledger->plan)
    status = nq_note_nameless_records(ledger, request->runs > 0, options);
  request->is_incomplete |= status == NQ_INCOMPLETE;
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

static nq_status visit(void *context, nq_folders folders) {
  request *request = context;
  nq_options reading = request->options;
  if (request->pass == WRITING) reading.note = NULL; // the first pass has made the remarks
  nq_saved saved = {0};
  uint64_t runs = 0;
  nq_status status = nq_saved_open_to_drop(&saved, folders, &reading);
  if (status == NQ_OK && request->pass == WRITING)
    status = write_drop(request, &saved.ledger);
  else if (status == NQ_OK && saved.ledger.plan)
    status = nq_find_dropped_runs(&saved.ledger, &request->options, &runs, &request->example);
  request->runs += runs;
  nq_saved_close(&saved);
  return status;
}

static nq_status visit_with_squares(request *request, nq_folders folders) {
  const nq_status status = visit(request, folders);
  return status == NQ_OK ? nq_for_each_square(folders, &request->options, visit, request) : status;
}

static nq_status refuse_as_absent(const nq_options *options) {
  if (options->counted_by) return nq_refuse_machine(options);
  if (options->file)
    return nq_note(options, NQ_BAD_ARGUMENT, "%s is not a file of records in these folders",
                   options->file);
  return nq_note(options, NQ_BAD_ARGUMENT, "these folders hold no run %08" PRIx32, options->run);
}

static nq_status drop(request *request, nq_folders folders) {
  const nq_options *options = &request->options;
  nq_status status = nq_check_folders(folders, options);
  if (status != NQ_OK) return status;
  if (!!options->counted_by + !!options->run + !!options->file != 1)
    return nq_note(options, NQ_BAD_ARGUMENT, "name one machine, one run or one file to drop");
  status = visit_with_squares(request, folders);
  request->pass = WRITING;
  if (status == NQ_OK) status = nq_draw_number(&request->example.drop, options);
  if (status == NQ_OK) status = visit_with_squares(request, folders);
  if (status != NQ_OK) return status;
  if (request->is_incomplete)
    return nq_note(options, NQ_INCOMPLETE,
                   "the drop is incomplete: those records may be from '%s'; drop each of their "
                   "files with --file, and resume",
                   options->counted_by);
  return request->runs ? NQ_OK : refuse_as_absent(options);
}

nq_status nq_drop_machine(const char *const *folders, int folder_count, const nq_options *options,
                          uint64_t *runs) {
  request request = {0};
  nq_status status = nq_options_import(&request.options, options);
  if (status == NQ_OK) status = drop(&request, (nq_folders){folders, folder_count});
  if (runs) *runs = request.runs;
  return status;
}
