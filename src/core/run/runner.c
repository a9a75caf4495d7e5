#include "core/run/runner.h"

#include "core/run/scheduler.h"
#include "core/system/clock.h"
#include "core/system/team.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>

typedef struct {
  double cost, seconds;
  uint64_t tasks;
} effort;

typedef struct {
  const nq_job *job;
  nq_hooks hooks;
  const nq_options *options;
  nq_outcome *outcome;
  nq_watch watch;
  double began;
  _Atomic uint64_t next_listed;
  nq_scheduler *scheduler;

  // For the callbacks and what follows. LLVM's omp_lock_t crashes in the child of a fork.
  pthread_mutex_t lock;
  int threads;
  effort to_do, before, finished;
} run;

// ---- Progress ----

static double seconds_left(const run *run) {
  // Earlier runs may have had other hardware, so they count only until this one has a fair sample.
  const double FAIR_SAMPLE = 0.05;
  effort basis = run->finished;
  if (basis.cost < FAIR_SAMPLE * run->to_do.cost) {
    basis.cost += run->before.cost;
    basis.seconds += run->before.seconds;
  }
  if (basis.cost <= 0 || basis.seconds <= 0) return -1;
  const double cost_left = run->to_do.cost - run->finished.cost;
  return cost_left > 0 ? cost_left * basis.seconds / basis.cost / run->threads : 0;
}

static void report_progress(const run *run) {
  const double done = run->before.cost + run->finished.cost;
  const double all = run->before.cost + run->to_do.cost;
  nq_progress progress = {.size = sizeof progress,
                          .fraction = done < all ? done / all : 1,
                          .seconds = nq_now() - run->began,
                          .seconds_left = seconds_left(run),
                          .tasks = run->before.tasks + run->to_do.tasks,
                          .tasks_done = run->before.tasks + run->finished.tasks};
  const double limit = run->hooks.time_limit;
  if (limit > 0) {
    const double allowed = fmax(limit - progress.seconds, 0);
    progress.fraction = fmax(progress.fraction, fmin(progress.seconds / limit, 1));
    if (progress.seconds_left < 0 || progress.seconds_left > allowed)
      progress.seconds_left = allowed;
  }
  run->options->progress(&progress, run->options->context);
}

static nq_status tick(void *context) {
  run *run = context;
  const nq_options *options = run->options;
  pthread_mutex_lock(&run->lock);
  if (options->progress && run->threads) report_progress(run);
  const bool stop = options->stop && options->stop(options->context);
  pthread_mutex_unlock(&run->lock);
  if (stop) return NQ_STOPPED;
  return run->hooks.tick ? run->hooks.tick(run->hooks.context) : NQ_OK;
}

// ---- Tasks ----

static nq_task_state state_of(const run *run, uint64_t task) {
  return run->hooks.state ? run->hooks.state(run->hooks.context, task) : NQ_TASK_TO_DO;
}

static void weigh_tasks(run *run) {
  enum { TASKS_BETWEEN_POLLS = 1 << 12 };
  const uint64_t tasks = run->hooks.list ? run->hooks.listed : run->job->costs.tasks;
  for (uint64_t i = 0; i < tasks; i++) {
    if (i % TASKS_BETWEEN_POLLS == 0 && nq_watch_poll(&run->watch)) return;
    const uint64_t task = run->hooks.list ? run->hooks.list[i] : i;
    const nq_task_state state = state_of(run, task);
    if (state == NQ_TASK_LEFT_OUT) continue;
    effort *part = state == NQ_TASK_TO_DO ? &run->to_do : &run->before;
    part->cost += nq_cost_of_task(&run->job->costs, task);
    part->tasks++;
  }
}

static bool next_task(run *run, int thread, uint64_t *task) {
  const double limit = run->hooks.time_limit;
  const bool is_late = limit > 0 && nq_now() - run->began >= limit;
  if (!run->hooks.list) return !is_late && nq_scheduler_next(run->scheduler, thread, task);
  const uint64_t turn = run->next_listed++;
  if (turn >= run->hooks.listed || (is_late && turn >= run->hooks.compulsory)) return false;
  *task = run->hooks.list[turn];
  return true;
}

// The task's numerator, or 0 if it was interrupted.
static nq_u128 run_task(run *run, nq_worker *worker, uint64_t task) {
  const nq_hooks *hooks = &run->hooks;
  assert(task < run->job->costs.tasks);
  // The CPU clock costs a system call, so it is read only if someone listens.
  const double began = nq_now(), cpu_before = hooks->finished ? nq_thread_seconds() : 0;
  const nq_u128 numerator = run->job->count(run->job->context, worker, task);
  if (nq_watch_has_ended(&run->watch)) return 0;
  const effort spent = {nq_cost_of_task(&run->job->costs, task), nq_now() - began, 1};
  const double cpu_seconds = hooks->finished ? nq_thread_seconds() - cpu_before : 0;

  pthread_mutex_lock(&run->lock);
  run->finished.cost += spent.cost;
  run->finished.seconds += spent.seconds;
  run->finished.tasks += spent.tasks;
  if (hooks->finished)
    nq_watch_end(&run->watch, hooks->finished(hooks->context, task, numerator, cpu_seconds));
  pthread_mutex_unlock(&run->lock);
  return numerator;
}

static void run_tasks(void *context, int thread, int threads) {
  run *run = context;
  pthread_mutex_lock(&run->lock);
  run->outcome->threads = run->threads = threads;
  pthread_mutex_unlock(&run->lock);

  nq_u128 numerator = 0;
  nq_worker worker = run->job->worker;
  if (!nq_worker_open(&worker, &run->watch)) nq_watch_end(&run->watch, NQ_OUT_OF_MEMORY);
  for (uint64_t task; !nq_watch_poll(&run->watch) && next_task(run, thread, &task);)
    if (state_of(run, task) == NQ_TASK_TO_DO) numerator += run_task(run, &worker, task);
  nq_worker_close(&worker);

  pthread_mutex_lock(&run->lock);
  run->outcome->numerator += numerator;
  run->outcome->work += worker.work;
  pthread_mutex_unlock(&run->lock);
}

nq_status nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                 nq_outcome *outcome) {
  run run = {.job = job,
             .options = options,
             .outcome = outcome,
             .hooks = hooks ? *hooks : (nq_hooks){0},
             .watch = {.tick = tick, .context = &run},
             .began = nq_now(),
             .scheduler = nq_scheduler_new(&job->costs, job->threads)};
  if (!run.scheduler) nq_watch_end(&run.watch, NQ_OUT_OF_MEMORY);
  run.before.seconds = run.hooks.seconds_before;
  pthread_mutex_init(&run.lock, NULL);
  if (options->progress) weigh_tasks(&run);
  *outcome = (nq_outcome){0};
  nq_lead_team(run_tasks, &run, job->threads);
  pthread_mutex_destroy(&run.lock);
  nq_scheduler_free(run.scheduler);
  outcome->seconds = nq_now() - run.began;
  return run.watch.status;
}
