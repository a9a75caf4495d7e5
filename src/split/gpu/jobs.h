// Divides a load's blocks into jobs for the work-groups.
//
// One block may have a thousand times the meetings of another, so the jobs are sized by a model of
// their cost. Each job starts by sieving the whole slab. That is quick only if the keys of its
// blocks begin with several diagonals in common, so we cut where the keys differ earliest. If a
// single block costs more than a job should, several jobs take it, each with a part of the slab.
#pragma once

#include "split/gpu/kernels/arguments.h"
#include "split/window/load.h"

enum { NQ_MOST_JOBS = 8192 };

// The jobs of one load. This is the `backend_memory` of its nq_blocks.
typedef struct {
  uint32_t count;
  double cost;                  // of them all
  double slab_words;            // of the typical slab that the costs are for
  nq_gpu_job job[NQ_MOST_JOBS]; // the costliest first
} nq_jobs;

// Makes the jobs for a device that runs `groups` work-groups at once. False if out of memory.
bool nq_cut_into_jobs(const nq_load *load, const nq_blocks *blocks, int groups, nq_jobs *jobs);
