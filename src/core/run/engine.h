// An engine counts any one task of a scheme. Threads, progress and the total belong to the runner.
#pragma once

#include "core/run/costs.h"
#include "core/run/teamwork.h"

// The bytes of scratch memory that each thread needs. Under a memory cap the threads first get less
// than `wanted`. Only when they are down to `least` is their number cut.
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
  // Divides at most `bytes` among one crew, for a count or an audit. If the answer has no stores,
  // tasks are not shared, and each thread takes its own.
  nq_allotment (*allot)(const nq_scheme *scheme, const nq_costs *costs, int threads, uint64_t bytes,
                        bool recounts);

  nq_teamwork count, recount; // the engine's count() and recount(), divided into steps
} nq_sharing;

typedef struct {
  const char *name, *summary;
  bool has_kernels, runs_on_gpu;

  // The schemes that it can count, ending with NULL. A board's default is the first that both
  // covers the board and is preferred for it.
  const nq_scheme_kind *const *schemes;

  // The scratch memory that each thread needs. NULL: the engine needs none.
  nq_scratch_need (*scratch)(const nq_scheme *scheme);

  // A modelled figure that is in proportion to the count's time with that memory. An engine that
  // has this function must give its costs in seconds. NULL: more memory gains nothing.
  double (*slowdown)(const nq_scheme *scheme, const nq_costs *costs, nq_allotment allotment);

  // Turns equal costs into groups, with nq_costs_allocate. NULL: the tasks are alike.
  nq_status (*costs)(const nq_scheme *scheme, nq_costs *costs);

  // The task's numerator, which is discarded if the watch has ended by the time this returns. If
  // one of the engine's own checks fails, it ends the watch with NQ_CHECK_FAILED.
  nq_u128 (*count)(nq_worker *worker, uint64_t task);

  // Roughly the time that count() would take, from a small part of that work.
  nq_times (*sample)(nq_worker *worker, uint64_t task, uint64_t *random);

  // For audits: count() by a different route. NULL: another kernel is the only other route.
  nq_u128 (*recount)(nq_worker *worker, uint64_t task);

  const nq_sharing *sharing; // NULL: a task is always one thread's
} nq_engine;
