#include "journal/save.h"

#include "journal/journal.h"
#include "journal/writer.h"

typedef struct {
  const nq_journal *journal;
  nq_writer *writer;
} saving;

static nq_task_state state(void *context, uint64_t task) {
  const nq_journal *journal = ((const saving *)context)->journal;
  if (!nq_shard_holds(journal->shard, task)) return NQ_TASK_LEFT_OUT;
  return nq_task_set_has(&journal->done, task) ? NQ_TASK_DONE_BEFORE : NQ_TASK_TO_DO;
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  return nq_writer_append(((saving *)context)->writer, task, numerator, times);
}

static nq_status tick(void *context) { return nq_writer_tick(((saving *)context)->writer); }

static nq_status open_writer(nq_writer **writer, const nq_plan *plan, const nq_options *options) {
  const nq_journal_header header = nq_header_for(plan, NQ_OF_COUNT);
  return nq_writer_open(writer, &header, options);
}

// A GPU is a hundred times as fast as a core, so the pace of one says nothing of the other's. All
// of a GPU's threads wait for it, so each would take as long as it does.
static nq_experience experience_for(const nq_journal *journal, const nq_plan *plan) {
  if (!plan->gpus.devices.count) return journal->on_cpu;
  const double threads_on_each = (double)plan->threads / plan->gpus.devices.count;
  return (nq_experience){journal->on_gpu.cost, journal->on_gpu.seconds * threads_on_each};
}

static nq_status count_missing(const nq_journal *journal, nq_plan *plan, nq_outcome *outcome) {
  const nq_options *options = journal->options;
  saving saving = {.journal = journal};
  nq_status status = nq_plan_equip(plan, options);
  if (status == NQ_OK) status = open_writer(&saving.writer, plan, options);
  if (status != NQ_OK) return status;

  const nq_job job = nq_plan_job(plan);
  const nq_experience before = experience_for(journal, plan);
  const nq_hooks hooks = {.state = state,
                          .finished = finished,
                          .tick = tick,
                          .context = &saving,
                          .cost_before = before.cost,
                          .seconds_before = before.seconds};
  status = nq_run(&job, &hooks, options, outcome);
  const nq_status closed = nq_writer_close(saving.writer, options);
  return closed == NQ_OK ? status : closed;
}

static nq_status write_header_alone(const nq_plan *plan, const nq_options *options) {
  nq_writer *writer = NULL;
  const nq_status status = open_writer(&writer, plan, options);
  return status == NQ_OK ? nq_writer_close(writer, options) : status;
}

nq_status nq_run_saved(nq_plan *plan, const nq_options *options, nq_outcome *outcome) {
  const bool wants_total = !options->prepare && !options->shards;
  const nq_folders folder = {&options->save, 1};
  nq_journal journal = {0};
  nq_status status = nq_make_journal_folder(options);
  if (status == NQ_OK)
    status = nq_journal_read(&journal, NQ_OF_COUNT, folder, plan, nq_shard_in(options), options);
  if (status == NQ_OK && options->prepare && nq_journal_missing(&journal))
    status = nq_plan_check_cap(plan, options);
  if (status == NQ_OK) {
    if (!options->prepare && nq_journal_missing(&journal))
      status = count_missing(&journal, plan, outcome);
    else if (!journal.has_header)
      status = write_header_alone(plan, options);
  }
  nq_journal_close(&journal);
  return status == NQ_OK && !wants_total ? NQ_SAVED : status;
}
