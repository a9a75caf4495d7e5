#include "journal/recount.h"

#include "core/note.h"

#include <inttypes.h>

// In place of a count. No record's numerator is as large.
#define FAILED_OWN_CHECKS (NQ_NO_COUNT - 1)

typedef struct {
  const nq_journal *journal;
  uint64_t seed;
  nq_task_set sampled, finished, differing;
  nq_task_counts counts; // of the sampled tasks; only the thread that runs a task writes its entry
} recount;

// ---- Counting ----

static nq_status poll_shared_watch(void *watch) {
  return nq_watch_poll(watch) ? NQ_STOPPED : NQ_OK;
}

// The task gets a watch of its own, since the shared one would not say whose check had failed.
static nq_u128 count_again(const void *context, nq_worker *worker, uint64_t task) {
  const recount *recount = context;
  const nq_engine *engine = recount->journal->plan->engine;
  nq_watch *const shared = worker->watch, own = {.tick = poll_shared_watch, .context = shared};
  uint64_t random = recount->seed ^ task;
  worker->watch = &own;
  const nq_u128 numerator =
      engine->recount ? engine->recount(worker, task, &random) : engine->count(worker, task);
  worker->watch = shared;
  if (own.status == NQ_CHECK_FAILED) *nq_task_count(&recount->counts, task) = FAILED_OWN_CHECKS;
  nq_watch_end(shared, own.status);
  return numerator;
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, double seconds) {
  (void)seconds;
  recount *recount = context;
  nq_task_set_add(&recount->finished, task);
  *nq_task_count(&recount->counts, task) = numerator;
  return NQ_OK;
}

static nq_status run_sample(recount *recount, nq_task_list sample, double seconds) {
  nq_job job = nq_plan_job(recount->journal->plan);
  job.count = count_again;
  job.context = recount;
  const nq_hooks hooks = {.list = sample.tasks,
                          .listed = sample.count,
                          .finished = finished,
                          .context = recount,
                          .time_limit = seconds};
  return nq_run(&job, &hooks, recount->journal->options, &(nq_outcome){0});
}

// ---- Comparing ----

static void judge_record(void *context, const nq_journal_record *record,
                         const nq_journal_line *line) {
  recount *recount = context;
  if (!nq_task_set_has(&recount->finished, record->task)) return;
  const nq_u128 recounted = *nq_task_count(&recount->counts, record->task);
  if (recounted == record->numerator) return;
  nq_task_set_add(&recount->differing, record->task);
  nq_note(recount->journal->options, NQ_CHECK_FAILED,
          "DIFFERS: %s:%" PRIu64 ": task %" PRIu64 " is saved as %s, but recounts as %s",
          line->path, line->number, record->task, NQ_DECIMAL(record->numerator),
          NQ_DECIMAL(recounted));
}

static nq_status compare(recount *recount, nq_task_list sample, nq_findings *findings) {
  const nq_journal *journal = recount->journal;
  uint64_t failed = 0;
  for (const uint64_t *task = sample.tasks; task < sample.tasks + sample.count; task++) {
    if (*nq_task_count(&recount->counts, *task) != FAILED_OWN_CHECKS) continue;
    nq_note(journal->options, NQ_CHECK_FAILED,
            "DIFFERS: task %" PRIu64 " failed the engine's own checks as it was recounted", *task);
    failed++;
  }
  const nq_status status = nq_journal_revisit(journal, judge_record, recount);
  findings->recounted = recount->finished.members + failed;
  findings->differing = recount->differing.members + failed;
  findings->fraction = nq_share_of(&journal->plan->costs, &recount->finished);
  return status == NQ_OK && findings->differing ? NQ_CHECK_FAILED : status;
}

static bool make_room(recount *recount, nq_task_list sample) {
  const uint64_t tasks = recount->journal->plan->scheme.tasks;
  if (!nq_task_set_init(&recount->sampled, tasks) || !nq_task_set_init(&recount->finished, tasks) ||
      !nq_task_set_init(&recount->differing, tasks))
    return false;
  for (uint64_t i = 0; i < sample.count; i++) nq_task_set_add(&recount->sampled, sample.tasks[i]);
  assert(recount->sampled.members == sample.count); // or two threads could write one entry
  return nq_task_counts_init(&recount->counts, &recount->sampled);
}

nq_status nq_recount(const nq_journal *journal, nq_task_list sample, double seconds,
                     nq_findings *findings) {
  recount recount = {.journal = journal, .seed = findings->seed};
  nq_status status = NQ_OUT_OF_MEMORY;
  if (make_room(&recount, sample)) {
    const nq_status ran = run_sample(&recount, sample, seconds);
    status = compare(&recount, sample, findings);
    if (status == NQ_OK) status = ran;
  }
  nq_task_counts_free(&recount.counts);
  nq_task_set_free(&recount.sampled);
  nq_task_set_free(&recount.finished);
  nq_task_set_free(&recount.differing);
  return status;
}
