// This folder holds what a count needs from the operating system.
//
//   resources   chooses the default threads and memory
//   cgroup      reads the limits of Linux's control groups
//   allowance   reads the limits on memory of Slurm and of strict overcommit
//   team        starts threads with OpenMP
//   plain_team  starts them without OpenMP, for the Python package
//   clock       reads the wall clock and the CPU clock
//   provenance  describes this build and this machine
//
// This header gives the default threads and memory, from what the process may really use.
#pragma once

#include "core/system/cgroup.h"

#include <stdint.h>

// The limits of this process's control groups, and its allowance of memory, as they were at most a
// second ago.
nq_cgroup_limits nq_own_limits(void);

// As nq_own_limits, but a tiny board gets no limits. Reading them would take longer than its count,
// which uses one thread and little memory.
nq_cgroup_limits nq_limits_for(int n);

// OMP_NUM_THREADS if it is valid, else the CPU affinity capped by the quota. OMP_THREAD_LIMIT caps
// both.
int nq_default_threads(nq_cgroup_limits limits);

// As nq_default_threads, but a board with few open rows gets a quota of one CPU.
int nq_threads_for(int open_rows, nq_cgroup_limits limits);

// 75% of the least of these: the RAM, the memory in `limits`, and what `ulimit -v` and `ulimit -d`
// leave once that many threads have started.
uint64_t nq_default_memory(nq_cgroup_limits limits, int threads);
