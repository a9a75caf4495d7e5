// Times every task of a split count, and then asks of those times what no machine at hand can show:
// how the scheduler would do on many threads, how even the shards are, and how good the time left.
#include "api/engines.h"
#include "core/run/runner.h"
#include "core/run/scheduler.h"
#include "core/system/clock.h"
#include "core/total.h"
#include "journal/shard.h"
#include "util/bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MANY_THREADS = 256, SHARDS = 16 };

typedef struct {
  uint64_t group;
  double seconds; // with its tile loaded
  double loading; // more, for a thread that comes from another tile
} timing;

typedef struct {
  const nq_engine *engine;
  timing *timings;
} stopwatch;

// A thread's first task in a tile is counted twice, to tell the loading from the rest.
static nq_u128 timed_count(const void *context, nq_worker *worker, uint64_t task) {
  static _Thread_local uint64_t loaded = UINT64_MAX;
  const stopwatch *stopwatch = context;
  timing *own = stopwatch->timings + task;
  const double began = nq_thread_seconds();
  if (loaded != own->group) stopwatch->engine->count(worker, task);
  loaded = own->group;
  const double warm = nq_thread_seconds();
  const nq_u128 numerator = stopwatch->engine->count(worker, task);
  own->seconds = nq_thread_seconds() - warm;
  own->loading = NQ_MAX(warm - began - own->seconds, 0);
  return numerator;
}

static double loading_of(const nq_plan *plan, const timing *timings, uint64_t task) {
  return timings[nq_group_start(&plan->costs, timings[task].group)].loading;
}

// The wall time on that many threads, if a change of tile costs `loading` times what it did here.
static double replay(nq_plan plan, const timing *timings, int threads, double loading) {
  nq_scheduler *scheduler = nq_scheduler_new(&plan.costs, threads);
  double free_at[MANY_THREADS] = {0}, end = 0;
  const timing *last[MANY_THREADS] = {0};
  for (uint64_t task; scheduler;) {
    int thread = 0;
    for (int other = 1; other < threads; other++)
      if (free_at[other] < free_at[thread]) thread = other;
    if (!nq_scheduler_next(scheduler, thread, &task)) break;
    if (!last[thread] || last[thread]->group != timings[task].group)
      free_at[thread] += loading * loading_of(&plan, timings, task);
    last[thread] = &timings[task];
    free_at[thread] += timings[task].seconds;
    end = NQ_MAX(end, free_at[thread]);
  }
  nq_scheduler_free(scheduler);
  return end;
}

// The worst relative error of the time left, between a tenth and nine tenths of the run.
static double time_left_error(nq_plan plan, const timing *timings, double seconds_left) {
  nq_scheduler *scheduler = nq_scheduler_new(&plan.costs, 1);
  const double all = nq_total_cost(&plan.costs);
  double cost = 0, seconds = 0, worst = 0;
  for (uint64_t task; scheduler && cost < 0.9 * all && nq_scheduler_next(scheduler, 0, &task);) {
    cost += nq_cost_of_task(&plan.costs, task);
    seconds += timings[task].seconds;
    seconds_left -= timings[task].seconds;
    if (cost >= 0.1 * all)
      worst = NQ_MAX(worst, fabs((all - cost) * seconds / cost / seconds_left - 1));
  }
  nq_scheduler_free(scheduler);
  return worst;
}

static void report(const nq_plan *plan, const timing *timings) {
  double total = 0, longest = 0, in_shard[SHARDS] = {0}, least = INFINITY, most = 0;
  for (uint64_t task = 0; task < plan->scheme.tasks; task++) {
    total += timings[task].seconds;
    longest = NQ_MAX(longest, timings[task].seconds);
    in_shard[nq_shard_of(task, SHARDS)] += timings[task].seconds;
  }
  for (int i = 0; i < SHARDS; i++) {
    least = NQ_MIN(least, in_shard[i]);
    most = NQ_MAX(most, in_shard[i]);
  }
  printf("N=%d, kernel %s: %" PRIu64 " tasks in %" PRIu64 " tiles, %.1f core-seconds\n",
         plan->scheme.board.n, nq_kernel_name(plan->kernel), plan->scheme.tasks, plan->costs.groups,
         total);
  printf("longest task: 1/%.0f of the work\n", total / longest);
  printf("time left: off by %.0f%% at worst\n", 100 * time_left_error(*plan, timings, total));
  printf("%d shards: the slowest takes %.1f%% more than the quickest\n", SHARDS,
         100 * (most / least - 1));
  printf("%d threads: %.1f%% efficient, or %.1f%% with every thread's loading of tiles\n",
         MANY_THREADS, 100 * total / MANY_THREADS / replay(*plan, timings, MANY_THREADS, 0),
         100 * replay(*plan, timings, 1, 1) / MANY_THREADS /
             replay(*plan, timings, MANY_THREADS, 1));
}

static nq_status time_tasks(const nq_plan *plan, const nq_options *options, timing *timings) {
  for (uint64_t task = 0, group = 0; task < plan->scheme.tasks; task++) {
    while (nq_group_start(&plan->costs, group + 1) <= task) group++;
    timings[task].group = group;
  }
  nq_outcome outcome;
  nq_result result;
  nq_job job = nq_plan_job(plan);
  job.stores = 0;
  job.teamwork = NULL;
  job.count = timed_count;
  job.context = &(stopwatch){plan->engine, timings};
  const nq_status status = nq_run(&job, NULL, options, &outcome);
  return status == NQ_OK ? nq_check_total(&plan->scheme, outcome.numerator, options, &result)
                         : status;
}

int main(int argc, char **argv) {
  nq_board board;
  nq_u128 n;
  if (argc != 2 || !nq_parse_decimal(argv[1], &n) || n > NQ_MAX_N ||
      nq_board_init(&board, (int)n) != NQ_OK) {
    fprintf(stderr, "usage: replay N, with N from 1 to %d\n", NQ_MAX_N);
    return 2;
  }
  const nq_options options = {.engine = "split"};
  nq_plan plan;
  nq_status status = nq_plan_for(&plan, &board, &options);
  timing *timings = calloc(plan.scheme.tasks + 1, sizeof *timings);
  if (status == NQ_OK) status = timings ? time_tasks(&plan, &options, timings) : NQ_OUT_OF_MEMORY;
  if (status == NQ_OK)
    report(&plan, timings);
  else
    fprintf(stderr, "replay: %s\n", nq_status_text(status));
  free(timings);
  nq_plan_close(&plan);
  return status != NQ_OK;
}
