// A plan is an engine and a scheme, with the kernel, threads and memory to count it with.
#pragma once

#include "core/run/engine.h"
#include "core/run/runner.h"

typedef struct {
  const nq_engine *engine;
  nq_scheme scheme;
  nq_costs costs;
  nq_kernel kernel; // the CPU's, which lists and sorts for the GPUs if there are any
  nq_gpu_plan gpus;
  bool recounts; // set it before equipping the plan for an audit
  int threads;
  nq_allotment memory;
  size_t scheme_bytes; // the memory that the scheme and its costs take
  double seconds;      // the modelled time on one thread, or 0 if the engine was named
} nq_plan;

// Opens the scheme and its costs, which is enough to read a journal. Until it is equipped the plan
// has no threads, and the default kernel. Close it whatever the status.
nq_status nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                       const nq_board *board);
void nq_plan_close(nq_plan *plan);

// NQ_BAD_ARGUMENT, with a note, if the options name a GPU and the engine cannot run on one.
nq_status nq_check_engine_suits(const nq_engine *engine, const nq_options *options);

// The kernel that it counts with, as results and journals name it.
const char *nq_plan_kernel_name(const nq_plan *plan);

// Takes the options' kernel, threads and memory, or their defaults, and fits the scratch memory and
// the threads under the cap. After NQ_MEMORY_LIMIT, nq_plan_memory gives the least memory that
// would do. It makes a note if the cap will make a long count much slower. If the kernel is a
// GPU's, it loads the drivers.
nq_status nq_plan_equip(nq_plan *plan, const nq_options *options);

// Checks that the options' cap is enough, for a count that some other machine will do. This
// machine's memory and GPUs are beside the point, so it passes if there is no cap, and loads no
// driver.
nq_status nq_plan_check_cap(nq_plan *plan, const nq_options *options);

uint64_t nq_plan_memory(const nq_plan *plan);

// A worker that is ready to be opened, and the job of counting every task. Both point into the
// plan.
nq_worker nq_plan_worker(const nq_plan *plan);
nq_job nq_plan_job(const nq_plan *plan);

// The job of an audit, which takes the engine's second route if it has one.
nq_job nq_plan_recount_job(const nq_plan *plan, uint64_t seed);
