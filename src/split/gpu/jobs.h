// Divides a load's blocks into jobs for the work-groups.
//
// Blocks differ a thousandfold in their meetings, so the jobs follow a model of their cost. A job
// begins its sieve from the whole slab, which is quick only if its blocks have several diagonals in
// common, so the cuts fall where the sort of the blocks branches. A block that costs more than one
// job should is shared out by parts of the slab.
#pragma once

#include "split/gpu/kernels/arguments.h"
#include "split/window/load.h"

enum { NQ_MOST_JOBS = 8192 };

// The backend's memory in some blocks.
typedef struct {
  uint32_t count;
  double cost;                  // of them all
  double slab_words;            // of the typical slab that the costs are for
  nq_gpu_job job[NQ_MOST_JOBS]; // the costliest first
} nq_jobs;

// For a device that runs so many work-groups at once. False if out of memory.
bool nq_cut_into_jobs(const nq_load *load, const nq_blocks *blocks, int groups, nq_jobs *jobs);
