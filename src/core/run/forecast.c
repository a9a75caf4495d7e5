// A task is picked with a chance in proportion to its modelled cost, so that each sample, scaled
// by that chance, is an estimate of the whole. A poor model widens the range but adds no bias.
#include "core/run/forecast.h"

#include "core/note.h"
#include "core/random.h"
#include "core/system/clock.h"
#include "core/system/resources.h"
#include "core/system/team.h"
#include "util/bits.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>

typedef struct {
  const nq_plan *plan;
  double total_cost, began, seconds;
  nq_watch watch;
  nq_gpus gpus;
  pthread_mutex_t lock; // for what follows
  uint64_t started, samples;
  nq_times times;             // the sum of the samples
  double sum, sum_of_squares; // of their wall times
} survey;

// The GPUs and the threads work side by side, so the busier of the two sets the pace.
static double wall_seconds_of(const nq_plan *plan, nq_times times) {
  const double threads = (double)NQ_MIN((uint64_t)plan->threads, plan->scheme.tasks);
  return fmax(times.cpu_seconds / threads, times.gpu_seconds / nq_crews_for(&plan->gpus));
}

// The standard error of the samples' mean, as a share of that mean.
static double standard_error(const survey *survey) {
  const double samples = (double)survey->samples;
  if (samples < 2 || survey->sum <= 0) return 1;
  const double variance = samples * survey->sum_of_squares / (survey->sum * survey->sum) - 1;
  return sqrt(NQ_MAX(variance, 0) / (samples - 1));
}

// How much the same work's time varies from one timing to the next, as a share. A core's speed
// swings from moment to moment with the machine's other work, most of all with work on the same
// core, and a brief sample sees only one such moment.
static double machine_noise(double seconds_sampled) { return 0.15 + 0.6 * exp(-seconds_sampled); }

static bool has_enough(const survey *survey, int threads) {
  enum { FAIR_SAMPLE = 50, LEAST_SAMPLE = 5 };
  const double spent = nq_now() - survey->began;
  if (spent > survey->seconds) return survey->started > 0;
  if (survey->samples < LEAST_SAMPLE) return false;
  // Once sampling has taken as long as the count would, more is of no use.
  nq_plan here = *survey->plan;
  here.threads = threads;
  const double count_seconds = wall_seconds_of(&here, survey->times) / (double)survey->samples;
  return spent > count_seconds * (survey->samples < FAIR_SAMPLE ? 1 : 0.5);
}

static void take_samples(survey *survey, nq_worker *worker, int threads) {
  const nq_plan *plan = survey->plan;
  while (!nq_watch_poll(&survey->watch)) {
    pthread_mutex_lock(&survey->lock);
    uint64_t index = has_enough(survey, threads) ? 0 : ++survey->started;
    pthread_mutex_unlock(&survey->lock);
    if (!index) return;

    // Multiples of the golden ratio cover the costs evenly, wherever the sampling ends.
    const double fraction = (double)(index * UINT64_C(0x9e3779b97f4a7c15) >> 11) * 0x1p-53;
    const uint64_t task = nq_task_at_cost(&plan->costs, fraction * survey->total_cost);
    uint64_t random = nq_random(&index);
    nq_times times = {0};
    nq_add_times(&times, plan->engine->sample(worker, task, &random),
                 survey->total_cost / nq_cost_of_task(&plan->costs, task));
    const double whole = wall_seconds_of(plan, times);
    pthread_mutex_lock(&survey->lock);
    survey->samples++;
    nq_add_times(&survey->times, times, 1);
    survey->sum += whole;
    survey->sum_of_squares += whole * whole;
    pthread_mutex_unlock(&survey->lock);
  }
}

static void sample_on_thread(void *context, int thread, int threads) {
  survey *survey = context;
  nq_worker worker = nq_plan_worker(survey->plan);
  worker.gpu = nq_gpu_for(survey->gpus, thread);
  nq_store store = {0};
  if (survey->plan->memory.stores) worker.store = &store;
  if (!nq_worker_open(&worker, &survey->watch) ||
      (worker.store && !nq_store_open(&store, survey->plan->memory.store_bytes, worker.gpu)))
    nq_watch_end(&survey->watch, NQ_OUT_OF_MEMORY);
  take_samples(survey, &worker, threads);
  nq_store_close(&store);
  nq_worker_close(&worker);
}

// If the plan has stores, each thread that samples needs one.
bool nq_can_sample_here(const nq_plan *plan, int threads) {
  nq_plan here = *plan;
  here.threads = threads;
  if (here.memory.stores) here.memory.stores = NQ_DIVIDE_UP(threads, nq_crews_for(&plan->gpus));
  return nq_plan_memory(&here) <= nq_default_memory(nq_own_limits(), threads);
}

// The plan may be for a machine with more threads and more memory.
static int threads_at_hand(const nq_plan *plan) {
  const int available = nq_default_threads(nq_own_limits());
  int threads = NQ_MIN(plan->memory.stores ? plan->memory.stores : plan->threads, available);
  while (threads > 1 && !nq_can_sample_here(plan, threads)) threads--;
  return threads;
}

nq_status nq_estimate_plan(const nq_plan *plan, const nq_options *options, double seconds,
                           nq_estimate *estimate) {
  survey survey = {.plan = plan,
                   .total_cost = nq_total_cost(&plan->costs),
                   .began = nq_now(),
                   .seconds = seconds,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .watch = nq_watch_for_stop(options)};
  estimate->doubt = 1;
  if (survey.total_cost <= 0) return NQ_OK;
  survey.gpus = nq_open_gpus(&plan->gpus, &survey.watch);
  nq_lead_team(sample_on_thread, &survey, threads_at_hand(plan));
  nq_close_gpus(survey.gpus, options);
  if (survey.watch.status == NQ_CHECK_FAILED)
    return nq_note(
        options, NQ_CHECK_FAILED,
        "CHECK FAILED: the engine's own checks failed in a sample, so this build or this "
        "machine is suspect");
  if (survey.watch.status != NQ_OK) return survey.watch.status;
  assert(survey.samples > 0);
  estimate->samples = survey.samples;
  estimate->core_seconds = survey.times.cpu_seconds / (double)survey.samples;
  estimate->gpu_seconds = survey.times.gpu_seconds / (double)survey.samples;
  estimate->wall_seconds = wall_seconds_of(plan, survey.times) / (double)survey.samples;
  estimate->doubt = 1 + machine_noise(nq_now() - survey.began) + 2 * standard_error(&survey);
  return NQ_OK;
}
