#include "audit/recount.h"

#include "journal/writer.h"

#include <stdio.h>

static const uint64_t NO_TASK = UINT64_MAX;

typedef struct {
  nq_comparison *comparison;
  uint64_t seed;
  nq_writer *writer; // NULL if nothing is saved
  _Atomic uint64_t failed_task;
} recount;

const char *nq_route_of(const nq_journal *journal) {
  if (journal->plan->engine->recount)
    return "even and odd rows in exchanged roles, with spot checks by plain enumeration";
  return journal->records_by_kernel[journal->plan->kernel] ? "the same code that counted"
                                                           : "the same method on another kernel";
}

static nq_status poll_shared_watch(void *watch) {
  return nq_watch_poll(watch) ? NQ_STOPPED : NQ_OK;
}

// The task gets a watch of its own, since the shared one would not say whose check had failed.
static nq_u128 count_again(const void *context, nq_worker *worker, uint64_t task) {
  recount *recount = (void *)context;
  const nq_engine *engine = recount->comparison->journal->plan->engine;
  nq_watch *const shared = worker->watch, own = {.tick = poll_shared_watch, .context = shared};
  uint64_t random = recount->seed ^ task;
  worker->watch = &own;
  const nq_u128 numerator =
      engine->recount ? engine->recount(worker, task, &random) : engine->count(worker, task);
  worker->watch = shared;
  if (own.status == NQ_CHECK_FAILED) recount->failed_task = task;
  nq_watch_end(shared, own.status);
  return numerator;
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, double cpu_seconds) {
  const recount *recount = context;
  nq_comparison_add(recount->comparison, task, numerator);
  return recount->writer ? nq_writer_append(recount->writer, task, numerator, cpu_seconds) : NQ_OK;
}

static nq_status tick(void *context) {
  const recount *recount = context;
  return recount->writer ? nq_writer_tick(recount->writer) : NQ_OK;
}

static nq_status open_writer(recount *recount) {
  const nq_journal *journal = recount->comparison->journal;
  nq_journal_header header = nq_header_for(journal->plan, NQ_OF_AUDIT);
  header.seed = recount->seed;
  snprintf(header.route, sizeof header.route, "%s", nq_route_of(journal));
  return nq_writer_open(&recount->writer, &header, journal->options);
}

nq_status nq_recount(nq_comparison *comparison, nq_task_list sample, uint64_t seed,
                     double seconds) {
  if (!sample.count) return NQ_OK;
  const nq_options *options = comparison->journal->options;
  recount recount = {.comparison = comparison, .seed = seed, .failed_task = NO_TASK};
  nq_status status = options->save ? open_writer(&recount) : NQ_OK;
  if (status != NQ_OK) return status;

  nq_job job = nq_plan_job(comparison->journal->plan);
  job.count = count_again;
  job.context = &recount;
  const nq_hooks hooks = {.list = sample.tasks,
                          .listed = sample.count,
                          .finished = finished,
                          .tick = tick,
                          .context = &recount,
                          .time_limit = seconds};
  status = nq_run(&job, &hooks, options, &(nq_outcome){0});
  if (recount.failed_task != NO_TASK) finished(&recount, recount.failed_task, NQ_FAILED_RECOUNT, 0);
  const nq_status closed = recount.writer ? nq_writer_close(recount.writer, options) : NQ_OK;
  return closed == NQ_OK ? status : closed;
}
