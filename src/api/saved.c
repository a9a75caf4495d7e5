#include "api/saved.h"

#include "api/engines.h"
#include "audit/draw.h"
#include "core/note.h"
#include "journal/saved_table.h"

#include <inttypes.h>
#include <unistd.h>

nq_status nq_plan_to_resume(nq_plan *plan, const nq_board *board, const nq_options *options) {
  nq_journal_header header;
  const nq_status found =
      access(options->save, F_OK) == 0
          ? nq_journal_find_header((nq_folders){&options->save, 1}, options, &header)
          : NQ_INCOMPLETE;
  if (found == NQ_INCOMPLETE) return nq_plan_choose(plan, board, options);
  if (found != NQ_OK) return found;

  // A name that does not fit is passed over here. Reading the journal then says how it differs.
  nq_options chosen = *options;
  if (nq_is_automatic(chosen.engine) && nq_engine_named(header.engine))
    chosen.engine = header.engine;
  const nq_engine *engine = chosen.engine ? nq_engine_named(chosen.engine) : NULL;
  if (nq_is_automatic(chosen.scheme) && engine && nq_scheme_kind_for(engine, header.scheme, board))
    chosen.scheme = header.scheme;
  return nq_plan_choose(plan, board, &chosen);
}

nq_status nq_check_folders(nq_folders folders, const nq_options *options) {
  bool named = folders.paths && folders.count > 0;
  for (int i = 0; named && i < folders.count; i++) named = folders.paths[i];
  return named ? NQ_OK : nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to read");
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
                 "nothing is saved in %s%s: no *%s file has an intact header", *folders.paths,
                 folders.count > 1 ? " or the other folders" : "", NQ_JOURNAL_SUFFIX);
}

nq_status nq_saved_open(nq_saved *saved, nq_folders folders, nq_shard shard,
                        const nq_options *options) {
  nq_status status = nq_check_folders(folders, options);
  if (status != NQ_OK) return status;
  nq_journal_header header;
  status = nq_journal_find_header(folders, options, &header);
  if (status == NQ_INCOMPLETE) return refuse_without_count(folders, options);
  if (status == NQ_OK) status = open_plan_of(saved, &header, options);
  if (status == NQ_OK)
    status = nq_journal_read(&saved->journal, NQ_OF_COUNT, folders, &saved->plan, shard, options);
  return status;
}

void nq_saved_close(nq_saved *saved) {
  nq_journal_close(&saved->journal);
  nq_plan_close(&saved->plan);
}

nq_summary nq_summary_of(const nq_journal *journal) {
  const nq_plan *plan = journal->plan;
  const double done = nq_share_of(&plan->costs, &journal->done);
  return (nq_summary){
      .size = sizeof(nq_summary),
      .board = plan->scheme.board,
      .engine = plan->engine->name,
      .scheme = plan->scheme.name,
      .tasks = plan->scheme.tasks,
      .tasks_done = journal->done.members,
      .damaged_lines = journal->damaged_lines,
      .fraction = done,
      .core_seconds_spent = journal->times_spent.cpu_seconds,
      .gpu_seconds_spent = journal->times_spent.gpu_seconds,
      .gpu_seconds_left = done > 0 ? journal->times.gpu_seconds * (1 - done) / done : 0,
      .core_seconds_left = done > 0 ? journal->times.cpu_seconds * (1 - done) / done : -1,
      .seconds_left = done == 1 ? 0 : -1};
}
