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

typedef struct run run;

typedef struct {
  run *run;
  int first_taker; // the scheduler's number for its first store
  nq_store *store; // NULL for a thread that works alone
  nq_pipeline pipeline;
  pthread_mutex_t lock; // for the pipeline; taken before the run's lock, if both are
  pthread_cond_t step_is_over;
} crew;

struct run {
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

  // For the callbacks and what follows. LLVM's omp_lock_t crashes in the child of a fork.
  pthread_mutex_t lock;
  int threads;
  effort to_do, before, finished;
};

// ---- Progress ----

static double seconds_left(const run *run) {
  // Earlier runs may have had other hardware, so they count only until this one has a fair sample.
  const double FAIR_SAMPLE = 0.05;
  effort basis = run->finished;
  if (basis.cost < FAIR_SAMPLE * run->to_do.cost) {
    basis.cost += run->hooks.cost_before;
    basis.seconds += run->hooks.seconds_before;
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
                          .tasks_done = run->before.tasks + run->finished.tasks,
                          .gpu = run->gpus.count ? run->job->gpus->devices.name : NULL,
                          .gpu_seconds = nq_busy_seconds(run->gpus)};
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

static bool next_task(void *context, int store, uint64_t *task) {
  const crew *crew = context;
  run *run = crew->run;
  while (!nq_watch_has_ended(&run->watch) && next_candidate(run, crew->first_taker + store, task))
    if (state_of(run, *task) == NQ_TASK_TO_DO) return true;
  return false;
}

// If it was this thread that failed a check, the task is named in the outcome.
static bool was_interrupted(run *run, uint64_t task) {
  if (run->watch.status == NQ_CHECK_FAILED && nq_watch_was_ended_here(&run->watch)) {
    run->outcome->has_failed_task = true;
    run->outcome->failed_task = task;
  }
  return nq_watch_has_ended(&run->watch);
}

static void finish_task(run *run, uint64_t task, nq_yield yield) {
  const nq_hooks *hooks = &run->hooks;
  const double cost = nq_cost_of_task(&run->job->costs, task);
  pthread_mutex_lock(&run->lock);
  run->outcome->numerator += yield.numerator;
  run->finished.cost += cost;
  run->finished.seconds += yield.seconds;
  run->finished.tasks++;
  if (hooks->finished)
    nq_watch_end(&run->watch, hooks->finished(hooks->context, task, yield.numerator, yield.times));
  pthread_mutex_unlock(&run->lock);
}

// ---- Steps ----

// False once there are no more. A thread waits only while another is at work, and that one polls
// the watch.
static bool wait_for_step(crew *crew, nq_step *step) {
  step->kind = NQ_WAIT;
  pthread_mutex_lock(&crew->lock);
  while (!nq_watch_has_ended(&crew->run->watch) &&
         (*step = nq_pipeline_take(&crew->pipeline)).kind == NQ_WAIT)
    pthread_cond_wait(&crew->step_is_over, &crew->lock);
  pthread_mutex_unlock(&crew->lock);
  return step->kind != NQ_WAIT && step->kind != NQ_ALL_DONE;
}

// Without teamwork, a task's first step is the whole of it.
static void do_step(const crew *crew, nq_worker *worker, nq_step *step) {
  const nq_job *job = crew->run->job;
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

// The CPU clock costs a system call, so it is read only if someone listens.
static void do_timed_step(const crew *crew, nq_worker *worker, nq_step *step) {
  const bool is_heard = crew->run->hooks.finished;
  const double began = nq_now();
  const nq_times before = is_heard ? nq_worker_times(worker) : (nq_times){0};
  do_step(crew, worker, step);
  step->yield.seconds = nq_now() - began;
  if (is_heard) step->yield.times = nq_times_since(worker, before);
}

// A step that was interrupted stays unfinished, so no part can meet half a load. It still wakes
// those who wait, who then see that the run has ended.
static void take_steps(crew *crew, nq_worker *worker) {
  run *run = crew->run;
  for (nq_step step; !nq_watch_poll(&run->watch) && wait_for_step(crew, &step);) {
    do_timed_step(crew, worker, &step);
    nq_yield whole;
    pthread_mutex_lock(&crew->lock);
    const bool ends_task =
        !was_interrupted(run, step.task) && nq_pipeline_finish(&crew->pipeline, &step, &whole);
    pthread_cond_broadcast(&crew->step_is_over);
    pthread_mutex_unlock(&crew->lock);
    if (ends_task) finish_task(run, step.task, whole);
  }
}

// ---- Crews ----

static void form_crew(crew *crew, run *run, int first_taker, nq_shared_task tasks[], int count) {
  crew->run = run;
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

static bool open_shared_crew(run *run, int index) {
  const int stores = run->job->stores;
  crew *crew = &run->shared_crews[index];
  form_crew(crew, run, index * stores, calloc((size_t)stores, sizeof(nq_shared_task)), stores);
  crew->store = calloc((size_t)stores, sizeof *crew->store);
  bool opened = crew->store && crew->pipeline.in_store;
  for (int i = 0; i < stores && opened; i++)
    opened = nq_store_open(&crew->store[i], run->job->store_bytes, nq_gpu_for(run->gpus, index));
  return opened;
}

static bool open_shared_crews(run *run) {
  const int crews = nq_crews_for(run->job->gpus);
  run->shared_crews = calloc((size_t)crews, sizeof *run->shared_crews);
  bool opened = run->shared_crews;
  for (int i = 0; i < crews && run->shared_crews; i++) opened &= open_shared_crew(run, i);
  return opened;
}

static void close_shared_crews(run *run) {
  for (int index = 0; run->shared_crews && index < nq_crews_for(run->job->gpus); index++) {
    crew *crew = &run->shared_crews[index];
    for (int i = 0; crew->store && i < run->job->stores; i++) nq_store_close(&crew->store[i]);
    free(crew->store);
    free(crew->pipeline.in_store);
    disband(crew);
  }
  free(run->shared_crews);
}

static void work_alone(run *run, nq_worker *worker, int thread) {
  crew alone = {0};
  nq_shared_task task = {0};
  form_crew(&alone, run, thread, &task, 1);
  take_steps(&alone, worker);
  disband(&alone);
}

// ---- The run ----

static void work_on_thread(void *context, int thread, int threads) {
  run *run = context;
  pthread_mutex_lock(&run->lock);
  run->outcome->threads = run->threads = threads;
  pthread_mutex_unlock(&run->lock);

  nq_worker worker = run->job->worker;
  worker.gpu = nq_gpu_for(run->gpus, thread);
  if (!nq_worker_open(&worker, &run->watch)) nq_watch_end(&run->watch, NQ_OUT_OF_MEMORY);
  if (run->shared_crews)
    take_steps(&run->shared_crews[thread % nq_crews_for(run->job->gpus)], &worker);
  else
    work_alone(run, &worker, thread);
  nq_worker_close(&worker);

  pthread_mutex_lock(&run->lock);
  run->outcome->work += worker.work;
  pthread_mutex_unlock(&run->lock);
}

nq_status nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                 nq_outcome *outcome) {
  const int takers = job->stores ? job->stores * nq_crews_for(job->gpus) : job->threads;
  run run = {.job = job,
             .options = options,
             .outcome = outcome,
             .hooks = hooks ? *hooks : (nq_hooks){0},
             .watch = {.tick = tick, .context = &run},
             .began = nq_now(),
             .scheduler = nq_scheduler_new(&job->costs, takers),
             .lock = PTHREAD_MUTEX_INITIALIZER};
  run.gpus = nq_open_gpus(job->gpus, &run.watch);
  if (!run.scheduler || (job->stores && !open_shared_crews(&run)))
    nq_watch_end(&run.watch, NQ_OUT_OF_MEMORY);
  if (options->progress) weigh_tasks(&run);
  *outcome = (nq_outcome){0};
  nq_lead_team(work_on_thread, &run, job->threads);
  outcome->gpu_seconds = nq_busy_seconds(run.gpus);
  nq_close_gpus(run.gpus, options);
  close_shared_crews(&run);
  nq_scheduler_free(run.scheduler);
  outcome->seconds = nq_now() - run.began;
  return run.watch.status;
}
