#include "journal/save.h"

#include "core/note.h"
#include "journal/reader.h"
#include "journal/task_set.h"
#include "journal/writer.h"

typedef struct {
  nq_shard shard;
  nq_task_set done;
  uint64_t missing; // of the shard's tasks
  nq_journal_header header;
  nq_writer *writer;
} saving;

static nq_task_state state(void *context, uint64_t task) {
  const saving *saving = context;
  if (!nq_shard_holds(saving->shard, task)) return NQ_TASK_LEFT_OUT;
  return nq_task_set_has(&saving->done, task) ? NQ_TASK_DONE_BEFORE : NQ_TASK_TO_DO;
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  const saving *saving = context;
  const nq_journal_record record = nq_record_for(&saving->header, task, numerator, times);
  return nq_writer_append(saving->writer, &record);
}

static nq_status tick(void *context) { return nq_writer_tick(((saving *)context)->writer); }

static nq_status find_done(saving *saving, const nq_ledger *ledger) {
  if (!nq_task_set_init(&saving->done, nq_task_total(ledger))) return NQ_OUT_OF_MEMORY;
  for (uint64_t task = 0; task < nq_task_total(ledger); task++)
    if (nq_count_of(nq_entries_of(ledger, task)))
      nq_task_set_add(&saving->done, task);
    else
      saving->missing += nq_shard_holds(saving->shard, task);
  return NQ_OK;
}

// Gives the runner the pace of earlier runs, for its first guess at the time left. A GPU is a
// hundred times as fast as a core, so only records from the same kind of hardware are used. The
// runner wants one thread's seconds, so a GPU's time is multiplied by the number of threads that
// wait for it.
static void add_experience(nq_hooks *hooks, const saving *saving, const nq_ledger *ledger) {
  const nq_plan *plan = ledger->plan;
  const int gpus = plan->gpus.devices.count;
  NQ_FOR_EACH_TASK(task, &saving->done) {
    const nq_journal_record *record = &nq_count_of(nq_entries_of(ledger, task))->record;
    if ((record->version > NQ_CPU_JOURNAL_VERSION) != (gpus > 0)) continue;
    hooks->cost_before += nq_cost_of_task(&plan->costs, task);
    const nq_times times = nq_times_of(record);
    hooks->seconds_before += gpus ? times.gpu_seconds * plan->threads / gpus : times.cpu_seconds;
  }
}

static nq_status open_writer(saving *saving, const nq_ledger *ledger, const nq_options *options) {
  saving->header = nq_header_for(ledger->plan, NQ_OF_COUNT);
  const nq_status status = nq_begin_run(&saving->header, ledger, options);
  return status == NQ_OK ? nq_writer_open(&saving->writer, &saving->header, options) : status;
}

// This closes the ledger before it counts, to free that memory for the count.
static nq_status count_missing(saving *saving, nq_plan *plan, nq_ledger *ledger,
                               const nq_options *options, nq_outcome *outcome) {
  nq_status status = nq_plan_equip(plan, options);
  if (status == NQ_OK) status = open_writer(saving, ledger, options);
  if (status != NQ_OK) return status;
  nq_hooks hooks = {.state = state, .finished = finished, .tick = tick, .context = saving};
  add_experience(&hooks, saving, ledger);
  nq_ledger_close(ledger);

  const nq_job job = nq_plan_job(plan);
  status = nq_run(&job, &hooks, options, outcome);
  const nq_status closed = nq_writer_close(saving->writer, options);
  return closed == NQ_OK ? status : closed;
}

// Readers learn from a header which count the folder holds, so one is written even when there is
// nothing to count.
static nq_status ensure_header(saving *saving, const nq_ledger *ledger, const nq_options *options) {
  for (size_t i = 0; i < ledger->heading_count; i++) {
    const nq_heading *heading = &ledger->headings[i];
    if (heading->header.version && heading->header.kind == NQ_OF_COUNT &&
        ledger->files[heading->file].kind == NQ_FILE_OF_RUNS)
      return NQ_OK;
  }
  const nq_status status = open_writer(saving, ledger, options);
  return status == NQ_OK ? nq_writer_close(saving->writer, options) : status;
}

// The total comes from the folder and not from this run's sum, so that it is what a merge would
// give. This reading makes no remarks, since the first has made them.
static nq_status read_back(nq_ledger *ledger, const nq_plan *plan, const nq_options *options) {
  nq_options silent = *options;
  silent.note = NULL;
  const nq_status status = nq_read_ledger(ledger, (nq_folders){&options->save, 1}, plan, &silent);
  if (status != NQ_BAD_JOURNAL && status != NQ_SYSTEM_ERROR) return status;
  return nq_note(options, status, "cannot read %s back; a merge will say why", options->save);
}

nq_status nq_run_saved(nq_plan *plan, const nq_options *options, nq_outcome *outcome,
                       nq_ledger *ledger) {
  saving saving = {.shard = nq_shard_in(options)};
  nq_status status = nq_make_journal_folder(options);
  if (status == NQ_OK)
    status = nq_read_ledger(ledger, (nq_folders){&options->save, 1}, plan, options);
  if (status == NQ_OK) status = find_done(&saving, ledger);
  if (status == NQ_OK && options->prepare && saving.missing)
    status = nq_plan_check_cap(plan, options);
  const bool counts = saving.missing && !options->prepare;
  if (status == NQ_OK)
    status = counts ? count_missing(&saving, plan, ledger, options, outcome)
                    : ensure_header(&saving, ledger, options);
  nq_task_set_free(&saving.done);
  if (status != NQ_OK) return status;
  if (options->prepare || options->shards) return NQ_SAVED;
  return counts ? read_back(ledger, plan, options) : NQ_OK;
}
