#include "cli/bench/timing.h"

#include "api/count_board.h"
#include "cli/outcome.h"
#include "cli/units.h"
#include "core/system/clock.h"
#include "core/system/resources.h"
#include "core/system/team.h"
#include "util/bits.h"

#include <stdlib.h>
#include <time.h>

static double process_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static bool has_pieces(const workload *workload) { return workload->pieces->n; }

// ---- Whole counts: the threads take tasks from one queue that holds many passes ----

// Returns the seconds that all the passes took together.
static double run_passes(const workload *workload, nq_options options, uint64_t passes,
                         timing *timing) {
  const double began = nq_now();
  timing->signature = 0;
  timing->solutions = 0;
  for (int i = 0; i < MOST_COUNTS && workload->counts[i].n; i++) {
    nq_board board;
    nq_board_init(&board, workload->counts[i].n);
    options.engine = workload->counts[i].engine;
    nq_result result;
    uint64_t work;
    const nq_status status = nq_count_passes(&board, &options, passes, &result, &work);
    if (status != NQ_OK) leave(report_status(status, result.memory_bytes));
    timing->threads = result.threads;
    timing->kernel = result.kernel;
    timing->signature += work / passes;
    timing->solutions += (double)nq_from_words(result.count);
  }
  return nq_now() - began;
}

// A sample that ends too soon is dropped, and the next has more passes.
static timing time_counts(const workload *workload, const nq_options *options, double least) {
  const double MARGIN = 1.2;
  timing timing = {0};
  uint64_t passes = 1;
  for (int taken = 0; taken < SAMPLES;) {
    const double cpu_before = process_seconds();
    const double seconds = run_passes(workload, *options, passes, &timing);
    const double cpu = process_seconds() - cpu_before;
    if (seconds >= least) {
      timing.seconds[taken++] = seconds / (double)passes;
      timing.cpu_share += cpu / (seconds * timing.threads) / SAMPLES;
    } else {
      passes = (uint64_t)(MARGIN * least / seconds * (double)passes) + 1;
    }
  }
  return timing;
}

// ---- Pieces: each thread counts its own copy, as each has its own tile in a large count ----

typedef struct {
  const piece *piece;
  nq_plan plan;
  nq_watch watch;
  int samples;
  double sample_seconds;

  int threads;
  uint64_t work;                    // of a pass
  double rate[SAMPLES];             // passes a second, of all the threads together
  double wall_seconds, cpu_seconds; // added up over all the threads and all the samples
} piece_timer;

static void count_piece(piece_timer *timer, nq_worker *worker) {
  if (nq_watch_has_ended(&timer->watch)) return;
  if (timer->plan.engine->count(worker, 0) != timer->piece->thirds)
    nq_watch_end(&timer->watch, NQ_CHECK_FAILED);
}

static void take_sample(piece_timer *timer, nq_worker *worker, int sample) {
  const double began = nq_now(), cpu_before = nq_thread_seconds();
  double passes = 0, seconds = 0;
  do {
    count_piece(timer, worker);
    passes++;
    seconds = nq_now() - began;
  } while (seconds < timer->sample_seconds && !nq_watch_has_ended(&timer->watch));
  const double cpu = nq_thread_seconds() - cpu_before;
#pragma omp critical
  {
    timer->rate[sample] += passes / seconds;
    timer->wall_seconds += seconds;
    timer->cpu_seconds += cpu;
  }
}

// The first pass is not timed, because it also loads the tile. In a real count, one load serves so
// much work that its cost hardly shows.
static void time_on_thread(void *context, int thread, int threads) {
  piece_timer *timer = context;
  nq_worker worker = nq_plan_worker(&timer->plan);
  if (!nq_worker_open(&worker, &timer->watch)) nq_watch_end(&timer->watch, NQ_OUT_OF_MEMORY);
  count_piece(timer, &worker);
  if (thread == 0) {
    timer->threads = threads;
    timer->work = worker.work;
  }
  for (int sample = 0; sample < timer->samples; sample++) {
#pragma omp barrier
    take_sample(timer, &worker, sample);
  }
  nq_worker_close(&worker);
}

static void run_piece(piece_timer *timer, const nq_options *options) {
  nq_status status = open_piece(&timer->plan, timer->piece, options);
  if (status == NQ_OK) {
    nq_lead_team(time_on_thread, timer, options->threads);
    status = timer->watch.status;
  }
  nq_plan_close(&timer->plan);
  if (status == NQ_CHECK_FAILED)
    fail(EXIT_CHECK_FAILED, "CHECK FAILED: a piece of N=%d was miscounted, so there is no score",
         timer->piece->n);
  if (status == NQ_OUT_OF_MEMORY)
    fail(EXIT_SYSTEM_ERROR, "%s; fewer --threads use less", nq_status_text(status));
  if (status != NQ_OK) leave(report_status(status, 0));
}

static timing time_pieces(const workload *workload, const nq_options *options, int samples,
                          double least) {
  int pieces = 1;
  while (pieces < MOST_PIECES && workload->pieces[pieces].n) pieces++;
  timing timing = {0};
  double wall = 0, cpu = 0;
  for (int i = 0; i < pieces; i++) {
    piece_timer timer = {.piece = &workload->pieces[i],
                         .watch = nq_watch_for_stop(options),
                         .samples = samples,
                         .sample_seconds = least / pieces};
    run_piece(&timer, options);
    timing.threads = timer.threads;
    timing.kernel = nq_kernel_name(timer.plan.kernel);
    timing.signature += timer.work;
    timing.solutions += (double)timer.piece->thirds / 3;
    for (int sample = 0; sample < samples; sample++)
      timing.seconds[sample] += 1 / timer.rate[sample];
    wall += timer.wall_seconds;
    cpu += timer.cpu_seconds;
  }
  if (samples) timing.cpu_share = cpu / wall;
  return timing;
}

// ---- Both kinds of workload ----

static uint64_t bytes_for_thread(const workload *workload, const nq_options *options) {
  uint64_t most = 1;
  for (int i = 0; i < MOST_PIECES && workload->pieces[i].n; i++) {
    nq_plan plan;
    if (open_piece(&plan, &workload->pieces[i], options) == NQ_OK)
      most = NQ_MAX(most, plan.memory.scratch_bytes);
    nq_plan_close(&plan);
  }
  return most;
}

bool has_one_cpu(void) { return nq_default_threads(nq_own_limits()) == 1; }

int all_threads_for(const workload *workload, const nq_options *options) {
  const nq_cgroup_limits limits = nq_own_limits();
  const int n = has_pieces(workload) ? workload->pieces->n : workload->counts->n;
  const int threads = options->threads ? options->threads : nq_threads_for(n, limits);
  const uint64_t each = bytes_for_thread(workload, options);
  const uint64_t fitting = NQ_MAX(nq_default_memory(limits, threads) / each, 1);
  if ((uint64_t)threads > fitting)
    fail(EXIT_SYSTEM_ERROR,
         "workload %s allows each thread %s, so this machine has memory for --threads %d at most",
         workload->name, size_phrase((double)each).text, (int)fitting);
  return threads;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

timing time_workload(const workload *workload, const nq_options *options, double sample_seconds) {
  timing timing = has_pieces(workload) ? time_pieces(workload, options, SAMPLES, sample_seconds)
                                       : time_counts(workload, options, sample_seconds);
  qsort(timing.seconds, SAMPLES, sizeof *timing.seconds, by_value);
  return timing;
}

uint64_t signature_of(const workload *workload, const nq_options *options) {
  if (has_pieces(workload)) {
    nq_options alone = *options;
    alone.threads = 1;
    return time_pieces(workload, &alone, 0, 0).signature;
  }
  timing timing = {0};
  run_passes(workload, *options, 1, &timing);
  return timing.signature;
}
