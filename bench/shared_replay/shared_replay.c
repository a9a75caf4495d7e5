// Replays a count whose threads share tasks, on a machine that is not at hand: how long do they
// wait, and how much does a stop lose? The order of steps is the runner's own. Their times come
// from the cost model, scaled to the core-hours that `nqueens estimate` projects.
#include "api/engines.h"
#include "core/run/pipeline.h"
#include "core/run/scheduler.h"
#include "journal/shard.h"
#include "split/window/backend.h"
#include "split/window/layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SHARDS = 128, MOST_THREADS = 1024 };

static const double SECONDS_TO_LOAD_A_BYTE = 6e-9;

typedef struct {
  nq_plan plan;
  double scale; // from costs to seconds
  nq_scheduler *scheduler;
  nq_step step[MOST_THREADS];
  double ends[MOST_THREADS]; // INFINITY for a thread that has no step
} machine;

static bool next_of_shard(void *context, int store, uint64_t *task) {
  machine *machine = context;
  while (nq_scheduler_next(machine->scheduler, store, task))
    if (nq_shard_of(*task, SHARDS) == 0) return true;
  return false;
}

static void time_step(const machine *machine, nq_step *step) {
  const nq_plan *plan = &machine->plan;
  const nq_task task = nq_task_in_sections(plan->scheme.description, step->task);
  const nq_windows windows =
      nq_cut_into_windows(nq_shape_of(&nq_cpu_backend, plan->scheme.description, &task),
                          plan->memory.scratch_bytes, plan->memory.store_bytes);
  if (!windows.count) return;
  const nq_shape shape = nq_window_shape(&windows, 0);
  const int in_stage = nq_windows_in_stage(&windows), sections = nq_sections(&shape);
  if (step->kind == NQ_OPEN)
    step->stage = (nq_stage){sections, in_stage, (step->index + 1) * in_stage < windows.count};
  if (step->kind == NQ_LOAD)
    step->yield.seconds = SECONDS_TO_LOAD_A_BYTE *
                          (double)nq_load_bytes(&shape, shape.stored_colour) *
                          nq_section_of(&shape, step->index).count / shape.fixed_rows.count;
  if (step->kind == NQ_PART)
    step->yield.seconds =
        machine->scale * nq_cost_of_task(&plan->costs, step->task) / windows.count;
}

// Returns how many threads then have a step.
static int hand_out_steps(machine *machine, nq_pipeline *pipeline, double now) {
  int busy = 0;
  for (int thread = 0; thread < machine->plan.threads; thread++) {
    nq_step *step = &machine->step[thread];
    if (isinf(machine->ends[thread])) {
      *step = nq_pipeline_take(pipeline);
      if (step->kind == NQ_WAIT || step->kind == NQ_ALL_DONE) continue;
      time_step(machine, step);
      machine->ends[thread] = now + step->yield.seconds;
    }
    busy++;
  }
  return busy;
}

static void replay(machine *machine) {
  static nq_shared_task in_store[MOST_THREADS];
  const int threads = machine->plan.threads;
  nq_pipeline pipeline = {in_store, machine->plan.memory.stores, next_of_shard, .context = machine};
  double now = 0, worked = 0, saved = 0, lost_over_time = 0, most_lost = 0;
  for (int thread = 0; thread < threads; thread++) machine->ends[thread] = INFINITY;
  for (int busy; (busy = hand_out_steps(machine, &pipeline, now));) {
    int first = 0;
    for (int thread = 1; thread < threads; thread++)
      if (machine->ends[thread] < machine->ends[first]) first = thread;
    const double interval = machine->ends[first] - now;
    lost_over_time += (worked - saved + busy * interval / 2) * interval;
    worked += busy * interval;
    most_lost = fmax(most_lost, worked - saved);
    now = machine->ends[first];
    machine->ends[first] = INFINITY;
    nq_yield whole;
    if (nq_pipeline_finish(&pipeline, &machine->step[first], &whole)) saved += whole.seconds;
  }
  printf("one shard of %d on %d threads, with %d stores: %.1f hours, %.1f%% busy\n", SHARDS,
         threads, pipeline.stores, now / 3600, 100 * worked / now / threads);
  printf("a stop loses %.1f minutes of the machine on average, and %.1f at most\n",
         lost_over_time / now / threads / 60, most_lost / threads / 60);
}

int main(int argc, char **argv) {
  static machine machine;
  nq_board board;
  const long threads = argc == 5 ? strtol(argv[2], NULL, 10) : 0;
  if (threads < 1 || threads > MOST_THREADS ||
      nq_board_init(&board, (int)strtol(argv[1], NULL, 10)) != NQ_OK) {
    fputs("usage: shared_replay N THREADS GIGABYTES CORE_HOURS\n", stderr);
    return 2;
  }
  const nq_options options = {.engine = "split",
                              .threads = (int)threads,
                              .memory_bytes = (uint64_t)(1e9 * strtod(argv[3], NULL))};
  const bool shares =
      nq_plan_for(&machine.plan, &board, &options) == NQ_OK && machine.plan.memory.stores;
  if (shares) {
    machine.scale = 3600 * strtod(argv[4], NULL) / nq_total_cost(&machine.plan.costs);
    machine.scheduler = nq_scheduler_new(&machine.plan.costs, machine.plan.memory.stores);
    if (machine.scheduler) replay(&machine);
    nq_scheduler_free(machine.scheduler);
  } else {
    fputs("shared_replay: that count would share no tasks\n", stderr);
  }
  nq_plan_close(&machine.plan);
  return !shares;
}
