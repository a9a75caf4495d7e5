// The one runner: OpenMP threads take a plan's tasks one at a time, and their counts are reduced.
#pragma once

#include "core/plan.h"

typedef enum { NQ_TASK_TO_DO, NQ_TASK_DONE_BEFORE, NQ_TASK_LEFT_OUT } nq_task_state;

// Which tasks to run, and who hears of them. A zeroed job runs them all.
typedef struct {
  const uint64_t *list; // if not NULL, only these tasks, in this order
  uint64_t listed;

  nq_task_state (*state)(void *context, uint64_t task); // called from several threads at once

  // Never overlaps itself or the options' callbacks. Anything but NQ_OK ends the run.
  nq_status (*finished)(void *context, uint64_t task, nq_u128 numerator, double seconds);

  // Called about 20 times a second. It may overlap finished(), so a wait for the disk holds up one
  // thread only. Anything but NQ_OK ends the run.
  nq_status (*tick)(void *context);

  // Takes the place of the engine's count().
  nq_u128 (*count)(void *context, nq_worker *worker, uint64_t task);

  void *context;
  double seconds_before; // that the tasks done before took: the first basis for the time left
} nq_job;

typedef struct {
  nq_u128 numerator; // of the tasks that this run finished
  uint64_t work;
  int threads;
  double seconds;
} nq_tally;

// Of the options, only the callbacks are read. `job` may be NULL.
nq_status nq_run(const nq_plan *plan, const nq_options *options, const nq_job *job,
                 nq_tally *tally);

// All of a result but its count and check.
nq_result nq_describe_run(const nq_plan *plan, const nq_tally *tally);
