#include "cli/save.h"

#include "api/engines.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "core/runner.h"
#include "journal/writer.h"

#include <inttypes.h>

const option save_option = {"save", "DIR", "keep a journal there; the same command resumes"};
const option prepare_option = {"prepare", NULL, "start or check the journal, and count nothing"};

typedef struct {
  journal journal;
  journal_writer writer;
} saving;

// ---- The job ----

static nq_task_state state(void *context, uint64_t task) {
  const journal *journal = &((const saving *)context)->journal;
  if (!shard_holds(journal->shard, task)) return NQ_TASK_LEFT_OUT;
  return task_set_has(&journal->done, task) ? NQ_TASK_DONE_BEFORE : NQ_TASK_TO_DO;
}

// A failed write stops the run, and writer_close says why.
static nq_status finished(void *context, uint64_t task, nq_u128 numerator, double seconds) {
  const journal_record record = {task, numerator, (uint64_t)(seconds * 1e6)};
  return writer_append(&((saving *)context)->writer, &record) ? NQ_OK : NQ_STOPPED;
}

static nq_status tick(void *context) {
  return writer_tick(&((saving *)context)->writer) ? NQ_OK : NQ_STOPPED;
}

static nq_status run_saving(saving *saving, const nq_plan *plan, const nq_options *options,
                            nq_outcome *outcome) {
  const journal *journal = &saving->journal;
  const journal_header header = header_for(plan);
  const nq_job job = nq_plan_job(plan);
  const nq_hooks hooks = {.state = state,
                          .finished = finished,
                          .tick = tick,
                          .context = saving,
                          .seconds_before = journal->seconds};
  writer_open(&saving->writer, *journal->folders.paths, &header, journal->shard);
  const nq_status status = nq_run(&job, &hooks, options, outcome);
  writer_close(&saving->writer);
  return status;
}

// ---- The command ----

bool wants_saving(const arguments *arguments) {
  return option_text(arguments, &save_option) || option_text(arguments, &shard_option) ||
         option_text(arguments, &prepare_option);
}

static const char *read_folder(const arguments *arguments, const count_report *report) {
  const char *folder = option_text(arguments, &save_option);
  if (!folder)
    fail(EXIT_BAD_INPUT, "--%s needs --save DIR",
         option_text(arguments, &shard_option) ? shard_option.name : prepare_option.name);
  if (!*folder) fail(EXIT_BAD_INPUT, "--save needs the name of a folder, not ''");
  if (report->in_range)
    fail(EXIT_BAD_INPUT, "--save takes one N, not the range '%s'", *arguments->operands);
  return folder;
}

// Reads the journal, whose engine stands unless another was asked for. False if it is new.
static bool resume(journal *journal, folders folder, const nq_board *board, const char *engine,
                   shard shard) {
  journal_header found;
  const bool exists = journal_find_header(folder, &found);
  if (exists && !engine && nq_engine_named(found.engine)) engine = found.engine;
  const journal_header wanted = journal_new_header(board, engine);
  journal_read(journal, folder, &wanted, shard);
  return exists;
}

bool count_and_save(const arguments *arguments, count_report *report) {
  const char *folder = read_folder(arguments, report);
  const shard shard = read_shard(arguments);
  const bool preparing = option_text(arguments, &prepare_option);
  const bool wants_total = !preparing && !option_text(arguments, &shard_option);
  nq_options options = read_settings(arguments);
  progress_display display;
  progress_begin(&display, arguments, report->board.n, &options);

  saving saving;
  const journal *journal = &saving.journal;
  make_journal_folder(folder);
  const bool exists =
      resume(&saving.journal, (folders){&folder, 1}, &report->board, options.engine, shard);
  if (wants_total && has_conflicts(journal)) leave(EXIT_CHECK_FAILED);

  nq_outcome outcome = {0};
  report->status = NQ_OK;
  report->result = nq_describe_run(&journal->plan, &outcome);
  if (!preparing && journal_missing(journal)) {
    nq_plan plan;
    options.engine = journal->plan.engine->name;
    report->status = nq_plan_for(&plan, &report->board, &options);
    if (report->status == NQ_OK) report->status = run_saving(&saving, &plan, &options, &outcome);
    report->result = nq_describe_run(&plan, &outcome);
    nq_plan_close(&plan);
  } else if (!exists) {
    writer_open(&saving.writer, folder, &journal->header, shard);
    writer_close(&saving.writer);
  }
  report->say_check = progress_end(&display);

  if (report->status == NQ_STOPPED)
    fail(EXIT_INCOMPLETE, "stopped; the finished tasks are saved, and the same command resumes");
  if (report->status == NQ_OK && wants_total)
    check_total(journal, journal->numerator + outcome.numerator, report);
  else if (report->status == NQ_OK && !preparing &&
           (report->say_check || option_text(arguments, &time_option)))
    note("N=%d: shard %" PRIu32 "/%" PRIu32 " is finished; this run took %.3f s", report->board.n,
         shard.index, shard.count, outcome.seconds);
  journal_close(&saving.journal);
  return wants_total || report->status != NQ_OK;
}
