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

typedef struct runner runner;

typedef struct {
  runner *runner;
  int first_taker; // the scheduler's number for its first store
  nq_store *store; // NULL for a thread that works alone
  nq_pipeline pipeline;
  pthread_mutex_t lock; // for the pipeline; taken before the runner's lock, if both are
  pthread_cond_t step_is_over;
} crew;

struct runner {
  const nq_job *job;
  nq_hooks hooks;
  const nq_options *options;
  nq_outcome *outcome;
  nq_watch watch;
  double began;
  _Atomic uint64_t next_listed;
  nq_scheduler *scheduler;
  nq_gpus gpus;
  crew *shared_crews; // if the job has stores

  // Guards the callbacks and what follows. It is not an omp_lock_t, because LLVM's crashes in the
  // child of a fork.
  pthread_mutex_t lock;
  int threads;
  effort to_do, before, finished;
};

// ---- Progress ----

static double seconds_left(const runner *runner) {
  // Earlier runs may have had other hardware, so they count only until this one has a fair sample.
  const double FAIR_SAMPLE = 0.05;
  effort basis = runner->finished;
  if (basis.cost < FAIR_SAMPLE * runner->to_do.cost) {
    basis.cost += runner->hooks.cost_before;
    basis.seconds += runner->hooks.seconds_before;
  }
  if (basis.cost <= 0 || basis.seconds <= 0) return -1;
  const double cost_left = runner->to_do.cost - runner->finished.cost;
  return cost_left > 0 ? cost_left * basis.seconds / basis.cost / runner->threads : 0;
}

static void report_progress(const runner *runner) {
  const double done = runner->before.cost + runner->finished.cost;
  const double all = runner->before.cost + runner->to_do.cost;
  nq_progress progress = {.size = sizeof progress,
                          .fraction = done < all ? done / all : 1,
                          .seconds = nq_now() - runner->began,
                          .seconds_left = seconds_left(runner),
                          .tasks = runner->before.tasks + runner->to_do.tasks,
                          .tasks_done = runner->before.tasks + runner->finished.tasks,
                          .gpu = runner->gpus.count ? runner->job->gpus->devices.name : NULL,
                          .gpu_seconds = nq_busy_seconds(runner->gpus)};
  const double limit = runner->hooks.time_limit;
  if (limit > 0) {
    const double allowed = fmax(limit - progress.seconds, 0);
    progress.fraction = fmax(progress.fraction, fmin(progress.seconds / limit, 1));
    if (progress.seconds_left < 0 || progress.seconds_left > allowed)
      progress.seconds_left = allowed;
  }
  runner->options->progress(&progress, runner->options->context);
}

static nq_status tick(void *context) {
  runner *runner = context;
  const nq_options *options = runner->options;
  pthread_mutex_lock(&runner->lock);
  if (options->progress && runner->threads) report_progress(runner);
  const bool stop = options->stop && options->stop(options->context);
  pthread_mutex_unlock(&runner->lock);
  if (stop) return NQ_STOPPED;
  return runner->hooks.tick ? runner->hooks.tick(runner->hooks.context) : NQ_OK;
}

// ---- Tasks ----

static nq_task_state state_of(const runner *runner, uint64_t task) {
  return runner->hooks.state ? runner->hooks.state(runner->hooks.context, task) : NQ_TASK_TO_DO;
}

static void weigh_tasks(runner *runner) {
  enum { TASKS_BETWEEN_POLLS = 1 << 12 };
  const uint64_t tasks = runner->hooks.list ? runner->hooks.listed : runner->job->costs.tasks;
  for (uint64_t i = 0; i < tasks; i++) {
    if (i % TASKS_BETWEEN_POLLS == 0 && nq_watch_poll(&runner->watch)) return;
    const uint64_t task = runner->hooks.list ? runner->hooks.list[i] : i;
    const nq_task_state state = state_of(runner, task);
    if (state == NQ_TASK_LEFT_OUT) continue;
    effort *part = state == NQ_TASK_TO_DO ? &runner->to_do : &runner->before;
    part->cost += nq_cost_of_task(&runner->job->costs, task);
    part->tasks++;
  }
}

static bool next_candidate(runner *runner, int taker, uint64_t *task) {
  const double limit = runner->hooks.time_limit;
  const bool is_late = limit > 0 && nq_now() - runner->began >= limit;
  if (!runner->hooks.list) return !is_late && nq_scheduler_next(runner->scheduler, taker, task);
  const uint64_t turn = runner->next_listed++;
  if (turn >= runner->hooks.listed || (is_late && turn >= runner->hooks.compulsory)) return false;
  *task = runner->hooks.list[turn];
  return true;
}

static bool next_task(void *context, int store, uint64_t *task) {
  const crew *crew = context;
  runner *runner = crew->runner;
  while (!nq_watch_has_ended(&runner->watch) &&
         next_candidate(runner, crew->first_taker + store, task))
    if (state_of(runner, *task) == NQ_TASK_TO_DO) return true;
  return false;
}

// True if the job has ended. If this thread ended it by failing a check, the task is named in the
// outcome.
static bool was_interrupted(runner *runner, uint64_t task) {
  if (runner->watch.status == NQ_CHECK_FAILED && nq_watch_was_ended_here(&runner->watch)) {
    runner->outcome->has_failed_task = true;
    runner->outcome->failed_task = task;
  }
  return nq_watch_has_ended(&runner->watch);
}

static void finish_task(runner *runner, uint64_t task, nq_yield yield) {
  const nq_hooks *hooks = &runner->hooks;
  const double cost = nq_cost_of_task(&runner->job->costs, task);
  pthread_mutex_lock(&runner->lock);
  runner->outcome->numerator += yield.numerator;
  runner->finished.cost += cost;
  runner->finished.seconds += yield.seconds;
  runner->finished.tasks++;
  if (hooks->finished)
    nq_watch_end(&runner->watch,
                 hooks->finished(hooks->context, task, yield.numerator, yield.times));
  pthread_mutex_unlock(&runner->lock);
}

// ---- Steps ----

// False once there are no more steps. A waiting thread need not poll the watch, because it waits
// only while another thread is at work, and that thread polls.
static bool wait_for_step(crew *crew, nq_step *step) {
  step->kind = NQ_WAIT;
  pthread_mutex_lock(&crew->lock);
  while (!nq_watch_has_ended(&crew->runner->watch) &&
         (*step = nq_pipeline_take(&crew->pipeline)).kind == NQ_WAIT)
    pthread_cond_wait(&crew->step_is_over, &crew->lock);
  pthread_mutex_unlock(&crew->lock);
  return step->kind != NQ_WAIT && step->kind != NQ_ALL_DONE;
}

// Without teamwork, a task's first step is the whole of it.
static void do_step(const crew *crew, nq_worker *worker, nq_step *step) {
  const nq_job *job = crew->runner->job;
  nq_store *store = crew->store ? &crew->store[step->store] : NULL;
  if (!job->teamwork)
    step->yield.numerator = job->count(job->context, worker, step->task);
  else if (step->kind == NQ_OPEN)
    step->stage = job->teamwork->open(worker, store, step->task, step->index);
  else if (step->kind == NQ_LOAD)
    job->teamwork->load(worker, store, step->index);
  else
    step->yield.numerator = job->teamwork->count(worker, store, step->index);
}

// The CPU clock costs a system call, so it is read only if a hook will receive the times.
static void do_timed_step(const crew *crew, nq_worker *worker, nq_step *step) {
  const bool is_heard = crew->runner->hooks.finished;
  const double began = nq_now();
  const nq_times before = is_heard ? nq_worker_times(worker) : (nq_times){0};
  do_step(crew, worker, step);
  step->yield.seconds = nq_now() - began;
  if (is_heard) step->yield.times = nq_times_since(worker, before);
}

// A step that was interrupted is never marked as finished, so no part is counted from a store that
// is half loaded. The waiting threads are still woken, so that they see that the job has ended.
static void take_steps(crew *crew, nq_worker *worker) {
  runner *runner = crew->runner;
  for (nq_step step; !nq_watch_poll(&runner->watch) && wait_for_step(crew, &step);) {
    do_timed_step(crew, worker, &step);
    nq_yield whole;
    pthread_mutex_lock(&crew->lock);
    const bool ends_task =
        !was_interrupted(runner, step.task) && nq_pipeline_finish(&crew->pipeline, &step, &whole);
    pthread_cond_broadcast(&crew->step_is_over);
    pthread_mutex_unlock(&crew->lock);
    if (ends_task) finish_task(runner, step.task, whole);
  }
}

// ---- Crews ----

static void form_crew(crew *crew, runner *runner, int first_taker, nq_shared_task tasks[],
                      int count) {
  crew->runner = runner;
  crew->first_taker = first_taker;
  crew->pipeline =
      (nq_pipeline){.in_store = tasks, .stores = count, .next_task = next_task, .context = crew};
  pthread_mutex_init(&crew->lock, NULL);
  pthread_cond_init(&crew->step_is_over, NULL);
}

static void disband(crew *crew) {
  pthread_mutex_destroy(&crew->lock);
  pthread_cond_destroy(&crew->step_is_over);
}

static bool open_shared_crew(runner *runner, int index) {
  const int stores = runner->job->stores;
  crew *crew = &runner->shared_crews[index];
  form_crew(crew, runner, index * stores, calloc((size_t)stores, sizeof(nq_shared_task)), stores);
  crew->store = calloc((size_t)stores, sizeof *crew->store);
  bool opened = crew->store && crew->pipeline.in_store;
  for (int i = 0; i < stores && opened; i++)
    opened =
        nq_store_open(&crew->store[i], runner->job->store_bytes, nq_gpu_for(runner->gpus, index));
  return opened;
}

static bool open_shared_crews(runner *runner) {
  const int crews = nq_crews_for(runner->job->gpus);
  runner->shared_crews = calloc((size_t)crews, sizeof *runner->shared_crews);
  bool opened = runner->shared_crews;
  for (int i = 0; i < crews && runner->shared_crews; i++) opened &= open_shared_crew(runner, i);
  return opened;
}

static void close_shared_crews(runner *runner) {
  for (int index = 0; runner->shared_crews && index < nq_crews_for(runner->job->gpus); index++) {
    crew *crew = &runner->shared_crews[index];
    for (int i = 0; crew->store && i < runner->job->stores; i++) nq_store_close(&crew->store[i]);
    free(crew->store);
    free(crew->pipeline.in_store);
    disband(crew);
  }
  free(runner->shared_crews);
}

static void work_alone(runner *runner, nq_worker *worker, int thread) {
  crew alone = {0};
  nq_shared_task task = {0};
  form_crew(&alone, runner, thread, &task, 1);
  take_steps(&alone, worker);
  disband(&alone);
}

// ---- The job ----

static void work_on_thread(void *context, int thread, int threads) {
  runner *runner = context;
  pthread_mutex_lock(&runner->lock);
  runner->outcome->threads = runner->threads = threads;
  pthread_mutex_unlock(&runner->lock);

  nq_worker worker = runner->job->worker;
  worker.gpu = nq_gpu_for(runner->gpus, thread);
  if (!nq_worker_open(&worker, &runner->watch)) nq_watch_end(&runner->watch, NQ_OUT_OF_MEMORY);
  if (runner->shared_crews)
    take_steps(&runner->shared_crews[thread % nq_crews_for(runner->job->gpus)], &worker);
  else
    work_alone(runner, &worker, thread);
  nq_worker_close(&worker);

  pthread_mutex_lock(&runner->lock);
  runner->outcome->work += worker.work;
  pthread_mutex_unlock(&runner->lock);
}

nq_status nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                 nq_outcome *outcome) {
  const int takers = job->stores ? job->stores * nq_crews_for(job->gpus) : job->threads;
  runner runner = {.job = job,
                   .options = options,
                   .outcome = outcome,
                   .hooks = hooks ? *hooks : (nq_hooks){0},
                   .watch = {.tick = tick, .context = &runner},
                   .began = nq_now(),
                   .scheduler = nq_scheduler_new(&job->costs, takers),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
  runner.gpus = nq_open_gpus(job->gpus, &runner.watch);
  if (!runner.scheduler || (job->stores && !open_shared_crews(&runner)))
    nq_watch_end(&runner.watch, NQ_OUT_OF_MEMORY);
  if (options->progress) weigh_tasks(&runner);
  *outcome = (nq_outcome){0};
  nq_lead_team(work_on_thread, &runner, job->threads);
  outcome->gpu_seconds = nq_busy_seconds(runner.gpus);
  nq_close_gpus(runner.gpus, options);
  close_shared_crews(&runner);
  nq_scheduler_free(runner.scheduler);
  outcome->seconds = nq_now() - runner.began;
  return runner.watch.status;
}
