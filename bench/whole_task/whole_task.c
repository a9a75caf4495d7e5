// Tests the projections on one task of an empty board. It prints the task's modelled cost, samples
// the task as `nqueens estimate` would, and then counts it whole.
#include "api/engines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static nq_status print_prediction(const nq_plan *plan, uint64_t task, long samples) {
  nq_watch watch = {0};
  nq_store store = {0};
  nq_worker worker = nq_plan_worker(plan);
  if (plan->memory.stores) worker.store = &store;
  if (!nq_worker_open(&worker, &watch) ||
      (worker.store && !nq_store_open(&store, plan->memory.store_bytes, NULL)))
    nq_watch_end(&watch, NQ_OUT_OF_MEMORY);
  double seconds = 0;
  uint64_t random = 1;
  for (long i = 0; i < samples && watch.status == NQ_OK; i++)
    seconds += plan->engine->sample(&worker, task, &random).cpu_seconds;
  if (samples && watch.status == NQ_OK)
    printf("sampled:  %.1f core-seconds\n", seconds / (double)samples);
  nq_store_close(&store);
  nq_worker_close(&worker);
  return watch.status;
}

static nq_status print_count(void *context, uint64_t task, nq_u128 numerator, nq_times times) {
  (void)context;
  printf("counted:  %.1f core-seconds; task %" PRIu64 " has the numerator %s\n", times.cpu_seconds,
         task, NQ_DECIMAL(numerator));
  return NQ_OK;
}

int main(int argc, char **argv) {
  nq_board board;
  if (argc < 4 || argc > 6 || nq_board_init(&board, (int)strtol(argv[1], NULL, 10)) != NQ_OK) {
    fputs("usage: whole_task N TASK SAMPLES [THREADS [GIGABYTES]]\n", stderr);
    return 2;
  }
  const uint64_t task = strtoull(argv[2], NULL, 10);
  const nq_options options = {.engine = "split",
                              .threads = argc > 4 ? (int)strtol(argv[4], NULL, 10) : 0,
                              .memory_bytes =
                                  argc > 5 ? (uint64_t)(1e9 * strtod(argv[5], NULL)) : 0};
  nq_plan plan;
  nq_status status = nq_plan_for(&plan, &board, &options);
  if (status == NQ_OK && task >= plan.scheme.tasks) status = NQ_BAD_ARGUMENT;
  if (status == NQ_OK) printf("modelled: %.1f core-seconds\n", nq_cost_of_task(&plan.costs, task));
  if (status == NQ_OK) status = print_prediction(&plan, task, strtol(argv[3], NULL, 10));
  if (status == NQ_OK) {
    const nq_job job = nq_plan_job(&plan);
    status = nq_run(&job, &(nq_hooks){.list = &task, .listed = 1, .finished = print_count},
                    &options, &(nq_outcome){0});
  }
  nq_plan_close(&plan);
  if (status != NQ_OK) fprintf(stderr, "whole_task: %s\n", nq_status_text(status));
  return status != NQ_OK;
}
