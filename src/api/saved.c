#include "api/saved.h"

#include "api/engines.h"
#include "core/note.h"
#include "journal/reader.h"
#include "journal/saved_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

nq_status nq_follow_journal(nq_options *options, const nq_board *board) {
  nq_journal_header header;
  const nq_status found =
      access(options->save, F_OK) == 0
          ? nq_find_header((nq_folders){&options->save, 1}, NQ_OF_COUNT, options, &header)
          : NQ_INCOMPLETE;
  if (found != NQ_OK) return found == NQ_INCOMPLETE ? NQ_OK : found;

  // An engine or scheme that does not match the journal is not refused here, because the reader
  // later refuses it and says how it differs.
  const nq_engine *engine =
      nq_engine_named(nq_is_automatic(options->engine) ? header.engine : options->engine);
  if (!engine) return NQ_OK;
  options->engine = engine->name;
  const nq_scheme_kind *kind = nq_scheme_kind_for(engine, header.scheme, board);
  if (kind && nq_is_automatic(options->scheme)) options->scheme = kind->name;
  return NQ_OK;
}

nq_status nq_plan_to_resume(nq_plan *plan, const nq_board *board, const nq_options *options) {
  nq_options chosen = *options;
  const nq_status status = nq_follow_journal(&chosen, board);
  return status == NQ_OK ? nq_plan_choose(plan, board, &chosen) : status;
}

nq_status nq_check_folders(nq_folders folders, const nq_options *options) {
  bool named = folders.paths && folders.count > 0;
  for (int i = 0; named && i < folders.count; i++) named = folders.paths[i];
  return named ? NQ_OK : nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to read");
}

nq_status nq_refuse_machine(const nq_options *options) {
  return nq_note(options, NQ_BAD_ARGUMENT,
                 "nothing here was counted by '%s'; `nqueens status` lists the machines",
                 options->counted_by);
}

static nq_status open_plan_of(nq_saved *saved, const nq_journal_header *header,
                              const nq_options *options) {
  const nq_engine *engine = nq_engine_named(header->engine);
  const nq_scheme_kind *kind =
      engine ? nq_scheme_kind_for(engine, header->scheme, &header->board) : NULL;
  if (kind) return nq_plan_open(&saved->plan, engine, kind, &header->board);
  return nq_note(
      options, NQ_BAD_JOURNAL,
      "the journal is from nqueens %s, and nqueens %s does not have its tasks (engine %s, scheme "
      "%s, %" PRIu64 " tasks)",
      header->program, NQ_VERSION, header->engine, header->scheme, header->tasks);
}

static nq_status refuse_without_count(nq_folders folders, const nq_options *options) {
  const nq_status status = nq_refuse_table(folders, options);
  if (status != NQ_OK) return status;
  return nq_note(options, NQ_INCOMPLETE,
                 "no count is saved in %s%s: no *%s file has an intact header. If it holds an "
                 "audit, name the count's folder too",
                 *folders.paths, folders.count > 1 ? " or the other folders" : "",
                 NQ_JOURNAL_SUFFIX);
}

// NQ_INCOMPLETE, without a note, if there is no header of that kind.
static nq_status read_by_header(nq_saved *saved, nq_journal_kind kind, const nq_options *options) {
  nq_journal_header header;
  nq_status status = nq_find_header(saved->folders, kind, options, &header);
  if (status == NQ_OK) status = open_plan_of(saved, &header, options);
  return status == NQ_OK ? nq_read_ledger(&saved->ledger, saved->folders, &saved->plan, options)
                         : status;
}

static nq_status open_count(nq_saved *saved, nq_folders folders, const char *extra, nq_shard shard,
                            const nq_options *options) {
  nq_status status = nq_check_folders(folders, options);
  if (status != NQ_OK) return status;
  saved->folders = nq_sorted_folders(folders, extra);
  status = saved->folders.paths ? read_by_header(saved, NQ_OF_COUNT, options) : NQ_OUT_OF_MEMORY;
  if (status == NQ_INCOMPLETE) return refuse_without_count(folders, options);
  if (status != NQ_OK) return status;
  return nq_rule_on_all(&saved->rulings, &saved->ledger, shard) ? NQ_OK : NQ_OUT_OF_MEMORY;
}

nq_status nq_saved_open(nq_saved *saved, nq_folders folders, const nq_options *options) {
  return open_count(saved, folders, NULL, NQ_WHOLE_COUNT, options);
}

nq_status nq_saved_open_to_audit(nq_saved *saved, nq_folders folders, const nq_options *options) {
  return open_count(saved, folders, options->save, nq_shard_in(options), options);
}

nq_status nq_saved_open_to_drop(nq_saved *saved, nq_folders folders, const nq_options *options) {
  saved->ledger.folders = saved->folders = nq_sorted_folders(folders, NULL);
  nq_status status =
      saved->folders.paths ? read_by_header(saved, NQ_OF_COUNT, options) : NQ_OUT_OF_MEMORY;
  if (status == NQ_INCOMPLETE) status = read_by_header(saved, NQ_OF_AUDIT, options);
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}

void nq_saved_close(nq_saved *saved) {
  nq_rulings_free(&saved->rulings);
  nq_ledger_close(&saved->ledger);
  nq_plan_close(&saved->plan);
  free((void *)saved->folders.paths);
}

double nq_seconds_of(const nq_ledger *ledger) {
  return nq_choose_engine(&ledger->plan->scheme.board).seconds;
}
