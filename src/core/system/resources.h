// What the process may really use, when the caller does not say.
#pragma once

#include "core/system/cgroup.h"

#include <stdint.h>

// The limits of this process's control groups, and its allowance of memory, as they were at most a
// second ago.
nq_cgroup_limits nq_own_limits(void);

// The same, but none for a tiny board, which takes one thread and touches little memory.
nq_cgroup_limits nq_limits_for(int n);

// OMP_NUM_THREADS if it is valid, else the CPU affinity capped by the quota. OMP_THREAD_LIMIT caps
// both.
int nq_default_threads(nq_cgroup_limits limits);

// The same, but with a quota of one CPU for boards with few open rows.
int nq_threads_for(int open_rows, nq_cgroup_limits limits);

// 75% of the least of RAM, the limit, and what `ulimit -v` and `ulimit -d` leave that many threads.
uint64_t nq_default_memory(nq_cgroup_limits limits, int threads);
