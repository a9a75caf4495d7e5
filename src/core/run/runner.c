#include "core/run/runner.h"

#include "core/run/pipeline.h"
#include "core/run/scheduler.h"
#include "core/system/clock.h"
#include "core/system/team.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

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

  nq_store *store;
  nq_pipeline pipeline;
  pthread_mutex_t pipeline_lock; // taken before the other one, if both are
  pthread_cond_t step_is_over;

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

static bool next_candidate(run *run, int taker, uint64_t *task) {
  const double limit = run->hooks.time_limit;
  const bool is_late = limit > 0 && nq_now() - run->began >= limit;
  if (!run->hooks.list) return !is_late && nq_scheduler_next(run->scheduler, taker, task);
  const uint64_t turn = run->next_listed++;
  if (turn >= run->hooks.listed || (is_late && turn >= run->hooks.compulsory)) return false;
  *task = run->hooks.list[turn];
  return true;
}

// The taker is a thread, or a store if the threads share tasks.
static bool next_task(void *context, int taker, uint64_t *task) {
  run *run = context;
  while (!nq_watch_has_ended(&run->watch) && next_candidate(run, taker, task))
    if (state_of(run, *task) == NQ_TASK_TO_DO) return true;
  return false;
}

// The CPU clock costs a system call, so it is read only if someone listens.
static nq_yield before_work(const run *run) {
  return (nq_yield){.seconds = nq_now(),
                    .cpu_seconds = run->hooks.finished ? nq_thread_seconds() : 0};
}

// Turns the clocks' readings into the time since.
static void after_work(const run *run, nq_yield *yield) {
  const nq_yield now = before_work(run);
  yield->seconds = now.seconds - yield->seconds;
  yield->cpu_seconds = now.cpu_seconds - yield->cpu_seconds;
}

// If it was this thread that failed a check, the task is named in the outcome.
static bool was_interrupted(run *run, uint64_t task) {
  if (run->watch.status == NQ_CHECK_FAILED && nq_watch_was_ended_here(&run->watch)) {
    run->outcome->has_failed_task = true;
    run->outcome->failed_task = task;
  }
  return nq_watch_has_ended(&run->watch);
}

static void finish_task(run *run, nq_worker *worker, uint64_t task, nq_yield yield) {
  const nq_hooks *hooks = &run->hooks;
  if (hooks->review) hooks->review(hooks->context, worker, task, yield.numerator);
  if (was_interrupted(run, task)) return;
  const double cost = nq_cost_of_task(&run->job->costs, task);
  pthread_mutex_lock(&run->lock);
  run->outcome->numerator += yield.numerator;
  run->finished.cost += cost;
  run->finished.seconds += yield.seconds;
  run->finished.tasks++;
  if (hooks->finished)
    nq_watch_end(&run->watch,
                 hooks->finished(hooks->context, task, yield.numerator, yield.cpu_seconds));
  pthread_mutex_unlock(&run->lock);
}

// ---- A task to each thread ----

static void take_tasks(run *run, nq_worker *worker, int thread) {
  for (uint64_t task; !nq_watch_poll(&run->watch) && next_task(run, thread, &task);) {
    nq_yield yield = before_work(run);
    yield.numerator = run->job->count(run->job->context, worker, task);
    after_work(run, &yield);
    if (!was_interrupted(run, task)) finish_task(run, worker, task, yield);
  }
}

// ---- Shared tasks ----

// False once there are no more. A thread waits only while another is at work, and that one polls
// the watch.
static bool wait_for_step(run *run, nq_step *step) {
  step->kind = NQ_WAIT;
  pthread_mutex_lock(&run->pipeline_lock);
  while (!nq_watch_has_ended(&run->watch) &&
         (*step = nq_pipeline_take(&run->pipeline)).kind == NQ_WAIT)
    pthread_cond_wait(&run->step_is_over, &run->pipeline_lock);
  pthread_mutex_unlock(&run->pipeline_lock);
  return step->kind != NQ_WAIT && step->kind != NQ_ALL_DONE;
}

static void do_step(run *run, nq_worker *worker, nq_step *step) {
  const nq_teamwork *teamwork = run->job->teamwork;
  nq_store *store = &run->store[step->store];
  step->yield = before_work(run);
  if (step->kind == NQ_OPEN) step->stage = teamwork->open(worker, store, step->task, step->index);
  if (step->kind == NQ_LOAD) teamwork->load(worker, store, step->index);
  if (step->kind == NQ_PART) step->yield.numerator = teamwork->count(worker, store, step->index);
  after_work(run, &step->yield);
}

// A step that was interrupted stays unfinished, so no part can meet half a load. It still wakes
// those who wait, who then see that the run has ended.
static void take_steps(run *run, nq_worker *worker) {
  for (nq_step step; wait_for_step(run, &step);) {
    if (!nq_watch_poll(&run->watch)) do_step(run, worker, &step);
    nq_yield whole;
    pthread_mutex_lock(&run->pipeline_lock);
    const bool ends_task =
        !was_interrupted(run, step.task) && nq_pipeline_finish(&run->pipeline, &step, &whole);
    pthread_cond_broadcast(&run->step_is_over);
    pthread_mutex_unlock(&run->pipeline_lock);
    if (ends_task) finish_task(run, worker, step.task, whole);
  }
}

static bool open_stores(run *run) {
  const size_t stores = (size_t)run->job->stores;
  run->store = calloc(stores, sizeof *run->store);
  run->pipeline = (nq_pipeline){.in_store = calloc(stores, sizeof(nq_shared_task)),
                                .stores = run->job->stores,
                                .next_task = next_task,
                                .context = run};
  bool opened = run->store && run->pipeline.in_store;
  for (size_t i = 0; i < stores && opened; i++)
    opened = nq_store_open(&run->store[i], run->job->store_bytes);
  return opened;
}

static void close_stores(run *run) {
  for (int i = 0; run->store && i < run->job->stores; i++) nq_store_close(&run->store[i]);
  free(run->store);
  free(run->pipeline.in_store);
}

// ---- The run ----

static void work_on_thread(void *context, int thread, int threads) {
  run *run = context;
  pthread_mutex_lock(&run->lock);
  run->outcome->threads = run->threads = threads;
  pthread_mutex_unlock(&run->lock);

  nq_worker worker = run->job->worker;
  if (!nq_worker_open(&worker, &run->watch)) nq_watch_end(&run->watch, NQ_OUT_OF_MEMORY);
  if (run->job->stores)
    take_steps(run, &worker);
  else
    take_tasks(run, &worker, thread);
  nq_worker_close(&worker);

  pthread_mutex_lock(&run->lock);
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
             .scheduler = nq_scheduler_new(&job->costs, job->stores ? job->stores : job->threads),
             .pipeline_lock = PTHREAD_MUTEX_INITIALIZER,
             .step_is_over = PTHREAD_COND_INITIALIZER,
             .lock = PTHREAD_MUTEX_INITIALIZER};
  if (!run.scheduler || (job->stores && !open_stores(&run)))
    nq_watch_end(&run.watch, NQ_OUT_OF_MEMORY);
  run.before.seconds = run.hooks.seconds_before;
  if (options->progress) weigh_tasks(&run);
  *outcome = (nq_outcome){0};
  nq_lead_team(work_on_thread, &run, job->threads);
  close_stores(&run);
  nq_scheduler_free(run.scheduler);
  outcome->seconds = nq_now() - run.began;
  return run.watch.status;
}
