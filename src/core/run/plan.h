// A plan is an engine and a scheme, with the kernel, threads and memory to count it with.
#pragma once

#include "core/run/engine.h"
#include "core/run/runner.h"

typedef struct {
  const nq_engine *engine;
  nq_scheme scheme;
  nq_costs costs;
  nq_kernel kernel;
  int threads;
  size_t scratch_bytes; // for each thread
  size_t shared_bytes;  // the scheme and the costs
} nq_plan;

// Opens the scheme and its costs, which is enough to read a journal. Until it is equipped the plan
// has no threads, and the default kernel. Close it whatever the status.
nq_status nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                       const nq_board *board);
void nq_plan_close(nq_plan *plan);

// Takes the options' kernel, threads and memory, or their defaults, and fits the scratch memory and
// the threads under the cap. After NQ_MEMORY_LIMIT, nq_plan_memory gives the least need.
nq_status nq_plan_equip(nq_plan *plan, const nq_options *options);

uint64_t nq_plan_memory(const nq_plan *plan);

// A worker that is ready to be opened, and the job of counting every task. Both point into the
// plan.
nq_worker nq_plan_worker(const nq_plan *plan);
nq_job nq_plan_job(const nq_plan *plan);
