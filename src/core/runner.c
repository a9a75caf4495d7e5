#include "core/runner.h"

#include "core/scheduler.h"

#include <omp.h>
#include <pthread.h>

typedef struct {
  double cost, seconds;
} effort;

typedef struct {
  const nq_plan *plan;
  const nq_options *options;
  nq_job job;
  nq_watch watch;
  double began;
  _Atomic uint64_t next_listed;
  nq_scheduler *scheduler;

  // For the callbacks and what follows. LLVM's omp_lock_t crashes in the child of a fork.
  pthread_mutex_t lock;
  int threads;
  double cost_to_do;
  effort before, finished;
} run;

// ---- Progress ----

static double seconds_left(const run *run) {
  // Earlier runs may have had other hardware, so they count only until this one has a fair sample.
  const double FAIR_SAMPLE = 0.05;
  effort basis = run->finished;
  if (basis.cost < FAIR_SAMPLE * run->cost_to_do) {
    basis.cost += run->before.cost;
    basis.seconds += run->before.seconds;
  }
  if (basis.cost <= 0 || basis.seconds <= 0) return -1;
  const double cost_left = run->cost_to_do - run->finished.cost;
  return cost_left > 0 ? cost_left * basis.seconds / basis.cost / run->threads : 0;
}

static void report_progress(const run *run) {
  const double done = run->before.cost + run->finished.cost;
  const double all = run->before.cost + run->cost_to_do;
  const nq_progress progress = {.size = sizeof progress,
                                .fraction = done < all ? done / all : 1,
                                .seconds = omp_get_wtime() - run->began,
                                .seconds_left = seconds_left(run)};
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
  return run->job.tick ? run->job.tick(run->job.context) : NQ_OK;
}

// ---- Tasks ----

static nq_task_state state_of(const run *run, uint64_t task) {
  return run->job.state ? run->job.state(run->job.context, task) : NQ_TASK_TO_DO;
}

static void weigh_tasks(run *run) {
  enum { TASKS_BETWEEN_POLLS = 1 << 12 };
  const uint64_t tasks = run->job.list ? run->job.listed : run->plan->tasks;
  for (uint64_t i = 0; i < tasks; i++) {
    if (i % TASKS_BETWEEN_POLLS == 0 && nq_watch_poll(&run->watch)) return;
    const uint64_t task = run->job.list ? run->job.list[i] : i;
    const nq_task_state state = state_of(run, task);
    if (state == NQ_TASK_TO_DO) run->cost_to_do += nq_plan_cost(run->plan, task);
    if (state == NQ_TASK_DONE_BEFORE) run->before.cost += nq_plan_cost(run->plan, task);
  }
}

static bool next_task(run *run, uint64_t *task) {
  if (!run->job.list) return nq_scheduler_next(run->scheduler, omp_get_thread_num(), task);
  const uint64_t turn = run->next_listed++;
  if (turn < run->job.listed) *task = run->job.list[turn];
  return turn < run->job.listed;
}

// The task's numerator, or 0 if it was interrupted.
static nq_u128 run_task(run *run, nq_worker *worker, uint64_t task) {
  const nq_job *job = &run->job;
  const double began = omp_get_wtime();
  const nq_u128 numerator =
      job->count ? job->count(job->context, worker, task) : run->plan->engine->count(worker, task);
  if (nq_watch_has_ended(&run->watch)) return 0;
  const effort spent = {nq_plan_cost(run->plan, task), omp_get_wtime() - began};

  pthread_mutex_lock(&run->lock);
  run->finished.cost += spent.cost;
  run->finished.seconds += spent.seconds;
  if (job->finished)
    nq_watch_end(&run->watch, job->finished(job->context, task, numerator, spent.seconds));
  pthread_mutex_unlock(&run->lock);
  return numerator;
}

static void run_team(run *run, nq_tally *tally) {
  nq_u128 numerator = 0;
  uint64_t work = 0;
  // For the built-in +, clang calls 128-bit atomics, which would need another library.
#pragma omp declare reduction(sum:nq_u128 : omp_out += omp_in)
#pragma omp parallel num_threads(run->plan->threads) reduction(sum : numerator) reduction(+ : work)
  {
    pthread_mutex_lock(&run->lock);
    run->threads = omp_get_num_threads();
    pthread_mutex_unlock(&run->lock);

    nq_worker worker;
    if (!nq_worker_open(&worker, run->plan, &run->watch))
      nq_watch_end(&run->watch, NQ_OUT_OF_MEMORY);
    for (uint64_t task; !nq_watch_poll(&run->watch) && next_task(run, &task);)
      if (state_of(run, task) == NQ_TASK_TO_DO) numerator += run_task(run, &worker, task);
    work += worker.work;
    nq_worker_close(&worker);
  }
  *tally = (nq_tally){.numerator = numerator, .work = work, .threads = run->threads};
}

nq_status nq_run(const nq_plan *plan, const nq_options *options, const nq_job *job,
                 nq_tally *tally) {
  run run = {.plan = plan,
             .options = options,
             .job = job ? *job : (nq_job){0},
             .watch = {.tick = tick, .context = &run},
             .began = omp_get_wtime(),
             .scheduler = nq_scheduler_new(plan)};
  if (!run.scheduler) nq_watch_end(&run.watch, NQ_OUT_OF_MEMORY);
  run.before.seconds = run.job.seconds_before;
  pthread_mutex_init(&run.lock, NULL);
  if (options->progress) weigh_tasks(&run);
  run_team(&run, tally);
  pthread_mutex_destroy(&run.lock);
  nq_scheduler_free(run.scheduler);
  tally->seconds = omp_get_wtime() - run.began;
  return run.watch.status;
}

nq_result nq_describe_run(const nq_plan *plan, const nq_tally *tally) {
  return (nq_result){.size = sizeof(nq_result),
                     .threads = tally->threads,
                     .engine = plan->engine ? plan->engine->name : NULL,
                     .kernel = plan->engine ? nq_kernel_name(plan->kernel) : NULL,
                     .seconds = tally->seconds,
                     .memory_bytes = nq_plan_memory(plan)};
}
