// This folder plans a count, and hands its tasks to threads.
//
//   engine      says what an engine must provide
//   costs       holds the guesses at how long each task takes
//   plan        gives an engine and a scheme their kernel, threads and memory
//   gpu_budget  chooses the threads and memory for GPUs
//   runner      counts a job's tasks on several threads
//   scheduler   picks the next task for a thread
//   worker      holds what one thread owns
//   teamwork    divides a shared task into steps
//   pipeline    picks the next of those steps for a thread
//   forecast    estimates a plan's time from samples
//   repeat      counts a job many times over, for benchmarks
//   relay       joins up the progress of several runs
//   deadline    gives up work that takes too long
//   poison      lets AddressSanitizer check the arrays in scratch memory
//
// The runner has threads count a job's tasks, and adds up the numerators. The threads form crews,
// and the threads of a crew work on its tasks together. A thread may be a crew by itself.
#pragma once

#include "core/run/costs.h"
#include "core/run/teamwork.h"

// What there is to count, and with what.
typedef struct {
  nq_costs costs; // with the number of tasks

  // The task's numerator. It is discarded if the worker's watch has ended by the time it returns.
  nq_u128 (*count)(const void *context, nq_worker *worker, uint64_t task);
  const void *context;
  const nq_teamwork *teamwork; // if not NULL, a task is these steps, and `count` is not used

  int threads;
  nq_worker worker; // each thread opens a copy

  const nq_gpu_plan *gpus; // may be NULL

  // With no stores, each thread works alone. Otherwise the threads of each GPU are a crew, or all
  // the threads are if there is no GPU, and each crew has this many shared tasks under way at a
  // time.
  int stores;
  size_t store_bytes;
} nq_job;

typedef enum { NQ_TASK_TO_DO, NQ_TASK_DONE_BEFORE, NQ_TASK_LEFT_OUT } nq_task_state;

// Hooks choose which tasks to count, and receive their results. Every field may be zero.
typedef struct {
  const uint64_t *list; // if not NULL, only these tasks, in this order
  uint64_t listed;
  uint64_t compulsory; // how many of those, from the first, are started whatever the time limit

  nq_task_state (*state)(void *context, uint64_t task); // called from several threads at once

  // Called for each finished task, with the times of all the threads that worked on it. No call
  // overlaps another, or a call to the options' callbacks. Anything but NQ_OK ends the job.
  nq_status (*finished)(void *context, uint64_t task, nq_u128 numerator, nq_times times);

  // Called about 20 times a second. It may overlap finished(), so a wait for the disk holds up one
  // thread only. Anything but NQ_OK ends the job.
  nq_status (*tick)(void *context);

  void *context;
  double time_limit; // seconds after which no task is started; those under way are finished

  // The cost of some tasks that earlier runs did, and the seconds that they would take one thread
  // of this job. The time left is based on these until the job has finished enough tasks itself.
  double cost_before, seconds_before;
} nq_hooks;

typedef struct {
  nq_u128 numerator; // the sum over the tasks that this job finished
  uint64_t work;
  int threads;
  double seconds, gpu_seconds;
  bool has_failed_task; // a task failed the engine's own checks, which ended the job
  uint64_t failed_task;
} nq_outcome;

static inline int nq_crews_for(const nq_gpu_plan *gpus) {
  return gpus && gpus->devices.count ? gpus->devices.count : 1;
}

// Of the options, only the callbacks are read. `hooks` may be NULL.
nq_status nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                 nq_outcome *outcome);
