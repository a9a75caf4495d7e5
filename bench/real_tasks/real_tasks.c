// A large count in small, for a profiler: it works for an equal time at tasks that are spread
// evenly over the count's cost. A count loads a tile once for hundreds of fills, which this cannot
// afford. So the thread is named "loading" or "counting", and a profile should keep the second.
#include "api/engines.h"
#include "split/window/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>

static nq_status stop_when_late(void *deadline) {
  return clock() < *(clock_t *)deadline ? NQ_OK : NQ_STOPPED;
}

static nq_status work_at(const nq_plan *plan, uint64_t number, double seconds) {
  const nq_task task = nq_task_of(plan->scheme.description, number);
  const nq_windows windows =
      nq_cut_into_windows(nq_shape_of(plan->scheme.description, &task), plan->scratch_bytes);
  nq_worker worker = nq_plan_worker(plan);
  nq_watch watch = {0};
  if (!nq_worker_open(&worker, &watch)) return NQ_OUT_OF_MEMORY;
  nq_window_open(&worker, nq_window_shape(&windows, 0));

  prctl(PR_SET_NAME, "counting");
  clock_t deadline = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
  watch.tick = stop_when_late;
  watch.context = &deadline;
  while (!nq_watch_poll(&watch)) plan->engine->count(&worker, number);
  prctl(PR_SET_NAME, "loading");
  nq_worker_close(&worker);
  return watch.status == NQ_STOPPED ? NQ_OK : watch.status;
}

int main(int argc, char **argv) {
  enum { LEAST_N = 8 };
  const long n = argc == 4 ? strtol(argv[1], NULL, 10) : 0;
  if (n < LEAST_N || n > NQ_MAX_N) {
    fprintf(stderr, "usage: real_tasks N TASKS SECONDS_FOR_EACH, with N from %d to %d\n", LEAST_N,
            NQ_MAX_N);
    return 2;
  }
  const double tasks = (double)strtol(argv[2], NULL, 10), seconds = strtod(argv[3], NULL);
  prctl(PR_SET_NAME, "loading");
  nq_board board;
  nq_board_init(&board, (int)n);
  nq_plan plan;
  nq_status status = nq_plan_for(&plan, &board, &(nq_options){.engine = "split", .threads = 1});
  for (int i = 0; status == NQ_OK && i < tasks; i++) {
    const double cost = (i + 0.5) / tasks * nq_total_cost(&plan.costs);
    status = work_at(&plan, nq_task_at_cost(&plan.costs, cost), seconds);
  }
  nq_plan_close(&plan);
  if (status != NQ_OK) fprintf(stderr, "real_tasks: %s\n", nq_status_text(status));
  return status != NQ_OK;
}
