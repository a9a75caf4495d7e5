// An engine counts any one task of a scheme. Threads, progress and the total belong to the runner.
#pragma once

#include "core/run/costs.h"
#include "core/run/teamwork.h"

// Bytes for each thread. Under a memory cap a thread gets less than is wanted, down to the least,
// and only then are threads given up.
typedef struct {
  size_t least, wanted, least_on_gpu;
} nq_scratch_need;

// The memory that a count gets: scratch for each thread, and stores for each crew if its threads
// share tasks.
typedef struct {
  size_t scratch_bytes, store_bytes;
  int stores;
} nq_allotment;

typedef struct {
  // Divides at most that many bytes among one crew, for a count or an audit. With no stores, the
  // threads take a task each after all.
  nq_allotment (*allot)(const nq_scheme *scheme, const nq_costs *costs, int threads, uint64_t bytes,
                        bool recounts);

  nq_teamwork count, recount; // the steps of the engine's functions of those names
} nq_sharing;

typedef struct {
  const char *name, *summary;
  bool has_kernels, runs_on_gpu;

  // The schemes that it can count, ending with NULL. A board's default is the first that may be.
  const nq_scheme_kind *const *schemes;

  // NULL: it needs none.
  nq_scratch_need (*scratch)(const nq_scheme *scheme);

  // In proportion to the count's time with that memory, by a model. An engine that has one gives
  // its costs in seconds. NULL: more memory gains nothing.
  double (*slowdown)(const nq_scheme *scheme, const nq_costs *costs, nq_allotment allotment);

  // Turns equal costs into groups, with nq_costs_allocate. NULL: the tasks are alike.
  nq_status (*costs)(const nq_scheme *scheme, nq_costs *costs);

  // The task's numerator. It is discarded if the watch has ended by the time it returns. A
  // check of its own that fails ends the watch with NQ_CHECK_FAILED.
  nq_u128 (*count)(nq_worker *worker, uint64_t task);

  // Roughly the time that count() would take, from a small part of that work.
  nq_times (*sample)(nq_worker *worker, uint64_t task, uint64_t *random);

  // For audits: count() by a different route. NULL: another kernel is the only other route.
  nq_u128 (*recount)(nq_worker *worker, uint64_t task);

  const nq_sharing *sharing; // NULL: a task is always one thread's
} nq_engine;
