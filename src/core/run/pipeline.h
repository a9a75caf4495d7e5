// Decides which step of which task a thread of a crew takes next. Each task under way has a store.
// Loads are handed out before parts, so that the next task is ready before the last one runs out of
// parts, and no thread waits in the steady state. Parts are handed out from the oldest task first,
// so that tasks end as soon as they can and a stop loses little.
//
// It knows nothing of threads: the caller holds a lock, and waits when there is no step.
#pragma once

#include "core/run/teamwork.h"

// The result of some work, and the time that it took.
typedef struct {
  nq_u128 numerator;
  double seconds; // by the wall clock, added up over the threads
  nq_times times;
} nq_yield;

// A task under way.
typedef struct {
  bool is_busy;
  uint64_t task, age_rank; // the lower, the older
  int stage_number;
  nq_stage stage;
  int taken, finished; // of the stage's steps: its opening, its loads, and then its parts
  nq_yield yield;      // of the steps that are finished
} nq_shared_task;

typedef struct {
  nq_shared_task *in_store; // one for each store, and zero at first
  int stores;

  // Gives a store its next task. After it has once been false, it is not called again.
  bool (*next_task)(void *context, int store, uint64_t *task);
  void *context;

  uint64_t tasks_begun;
  bool has_run_out;
} nq_pipeline;

typedef struct {
  enum { NQ_OPEN, NQ_LOAD, NQ_PART, NQ_WAIT, NQ_ALL_DONE } kind;
  int store;
  uint64_t task;
  int index; // of the stage, the load or the part

  // The outcome of the step, which the caller fills in.
  nq_stage stage;
  nq_yield yield;
} nq_step;

// Takes the next step. Its kind is NQ_WAIT if no step can begin until one that is under way has
// finished.
nq_step nq_pipeline_take(nq_pipeline *pipeline);

// Records that the step is finished. True if it was its task's last step, and `whole` then receives
// the yield of the whole task.
bool nq_pipeline_finish(nq_pipeline *pipeline, const nq_step *step, nq_yield *whole);
