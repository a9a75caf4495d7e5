#include "journal/recount.h"

#include "cli/messages.h"
#include "core/runner.h"

#include <inttypes.h>
#include <omp.h>

// ---- Counting ----

static nq_task_state state(void *context, uint64_t task) {
  (void)task;
  return omp_get_wtime() < ((const recount *)context)->deadline ? NQ_TASK_TO_DO : NQ_TASK_LEFT_OUT;
}

static nq_status poll_shared_watch(void *watch) {
  return nq_watch_poll(watch) ? NQ_STOPPED : NQ_OK;
}

// The task gets a watch of its own, since the shared one would not say whose check had failed.
static nq_u128 by_second_route(const void *context, nq_worker *worker, uint64_t task) {
  recount *recount = (void *)context;
  nq_watch *const shared = worker->watch, own = {.tick = poll_shared_watch, .context = shared};
  uint64_t random = recount->seed ^ task;
  worker->watch = &own;
  const nq_u128 numerator = recount->plan->engine->recount(worker, task, &random);
  worker->watch = shared;
  if (own.status == NQ_CHECK_FAILED) {
    note("DIFFERS: task %" PRIu64 " failed the engine's own checks as it was recounted", task);
    recount->failed_checks++;
  }
  nq_watch_end(shared, own.status);
  return numerator;
}

static nq_status finished(void *context, uint64_t task, nq_u128 numerator, double seconds) {
  (void)seconds;
  recount *recount = context;
  task_set_add(&recount->finished, task);
  *task_count(&recount->counts, task) = numerator;
  return NQ_OK;
}

nq_status recount_run(recount *again, const nq_plan *plan, const nq_options *options,
                      task_list tasks, double seconds, uint64_t seed) {
  *again = (recount){.plan = plan,
                     .deadline = omp_get_wtime() + seconds,
                     .seed = seed,
                     .sampled = task_set_new(plan->scheme.tasks),
                     .finished = task_set_new(plan->scheme.tasks)};
  for (uint64_t i = 0; i < tasks.count; i++) task_set_add(&again->sampled, tasks.tasks[i]);
  again->counts = task_counts_new(&again->sampled);
  nq_job job = nq_plan_job(plan);
  if (plan->engine->recount) {
    job.count = by_second_route;
    job.context = again;
  }
  const nq_hooks hooks = {.list = tasks.tasks,
                          .listed = tasks.count,
                          .state = state,
                          .finished = finished,
                          .context = again};
  return nq_run(&job, &hooks, options, &(nq_outcome){0});
}

void recount_free(recount *recount) {
  task_counts_free(&recount->counts);
  task_set_free(&recount->sampled);
  task_set_free(&recount->finished);
}

// ---- Comparing ----

typedef struct {
  const recount *recount;
  task_set differing;
} verdicts;

static void judge_record(void *context, const journal_record *record, const journal_line *line) {
  verdicts *verdicts = context;
  const nq_u128 *recounted = task_count(&verdicts->recount->counts, record->task);
  if (!recounted || *recounted == NO_COUNT || *recounted == record->numerator) return;
  task_set_add(&verdicts->differing, record->task);
  note("DIFFERS: %s:%" PRIu64 ": task %" PRIu64 " is saved as %s, but recounts as %s", line->path,
       line->number, record->task, NQ_DECIMAL(record->numerator), NQ_DECIMAL(*recounted));
}

findings recount_compare(const recount *recount, const journal *journal) {
  const nq_plan *plan = recount->plan;
  verdicts verdicts = {recount, task_set_new(plan->scheme.tasks)};
  journal_revisit(journal, judge_record, &verdicts);
  const findings findings = {.recounted = recount->finished.members + recount->failed_checks,
                             .differing = verdicts.differing.members + recount->failed_checks,
                             .share = share_of(plan, &recount->finished)};
  task_set_free(&verdicts.differing);
  return findings;
}
