// An engine counts any one task of a scheme. Threads, progress and the total belong to the runner.
#pragma once

#include "core/run/costs.h"
#include "core/run/worker.h"
#include "core/u128.h"

// Bytes for each thread. Under a memory cap a thread gets less than is wanted, down to the least,
// and only then are threads given up.
typedef struct {
  size_t least, wanted;
} nq_scratch_need;

typedef struct {
  const char *name, *summary;
  bool has_kernels;

  // The schemes that it can count, ending with NULL. The first that covers a board is the default.
  const nq_scheme_kind *const *schemes;

  // NULL: it needs none.
  nq_scratch_need (*scratch)(const nq_scheme *scheme);

  // Turns equal costs into groups, with nq_costs_allocate. NULL: the tasks are alike.
  nq_status (*costs)(const nq_scheme *scheme, nq_costs *costs);

  // The task's numerator. It is discarded if the watch has ended by the time it returns.
  nq_u128 (*count)(nq_worker *worker, uint64_t task);

  // Roughly the seconds that count() would take, from a second's work at most.
  double (*sample)(nq_worker *worker, uint64_t task, uint64_t *random);

  // For audits: count() by a different route, with checks of its own that end the watch with
  // NQ_CHECK_FAILED. NULL: another kernel is the only other route.
  nq_u128 (*recount)(nq_worker *worker, uint64_t task, uint64_t *random);
} nq_engine;
