// An engine turns a board into a plan of numbered tasks, and counts any one of them. Threads,
// progress and the total belong to the runner.
#pragma once

#include "core/kernel.h"
#include "core/u128.h"
#include "core/watch.h"

typedef struct nq_engine nq_engine;

typedef struct {
  // What was asked for.
  const nq_engine *engine;
  nq_board board;
  nq_kernel kernel;
  int threads;
  uint64_t memory_limit;

  // What the engine answers. Journals name the scheme, so under one name the tasks and their
  // counts depend on the board alone, for good.
  const char *scheme;
  uint64_t tasks;
  unsigned denominator; // tasks give numerators, and only the whole total is divided
  uint64_t groups;      // runs of tasks, alike in cost, that are quicker on one thread
  size_t scratch_bytes; // for each thread
  size_t shared_bytes;
  void *state; // one block from malloc, or NULL
} nq_plan;

// One thread's place in a count.
typedef struct {
  const nq_plan *plan;
  nq_watch *watch;
  void *scratch; // plan->scratch_bytes, zero at first and kept from task to task
  uint64_t work; // the engine's steps so far; a task adds the same on any thread and kernel
} nq_worker;

struct nq_engine {
  const char *name, *summary;
  bool has_kernels;

  nq_status (*plan)(nq_plan *plan);

  // The task's numerator. It is discarded if the watch has ended by the time it returns.
  nq_u128 (*count)(nq_worker *worker, uint64_t task);

  // Roughly the seconds that count() would take, from a second's work at most.
  double (*sample)(nq_worker *worker, uint64_t task, uint64_t *random);

  // The task's time relative to the others'. NULL: they are alike.
  double (*cost)(const nq_plan *plan, uint64_t task);

  // Where a group starts, for groups up to and including plan->groups. NULL: there are no groups.
  uint64_t (*group_start)(const nq_plan *plan, uint64_t group);

  // For audits: count() by a different route, with checks of its own that end the watch with
  // NQ_CHECK_FAILED. NULL: another kernel is the only other route.
  nq_u128 (*recount)(nq_worker *worker, uint64_t task, uint64_t *random);
};

// All of them, ending with NULL.
extern const nq_engine *const nq_engines[];

// NULL if none has that name.
const nq_engine *nq_engine_named(const char *name);

// The engine that "auto" stands for. It depends on the board alone.
const nq_engine *nq_engine_for(const nq_board *board);

// Counts steps of a few nanoseconds each, and is true once the search must end.
static inline bool nq_worker_steps(nq_worker *worker, uint64_t steps) {
  enum { STEPS_BETWEEN_POLLS = 1 << 16 };
  worker->work += steps;
  return worker->work % STEPS_BETWEEN_POLLS < steps ? nq_watch_poll(worker->watch)
                                                    : nq_watch_has_ended(worker->watch);
}

static inline bool nq_worker_step(nq_worker *worker) { return nq_worker_steps(worker, 1); }
