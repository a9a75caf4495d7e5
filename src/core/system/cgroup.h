// The limits that Linux control groups put on this process. OpenMP runtimes ignore them.
#pragma once

// Each is INFINITY where there is no limit.
typedef struct {
  double cpus, memory_bytes;
} nq_cgroup_limits;

// Reads proc/self/cgroup and sys/fs/cgroup under `root`, which is "" outside tests.
nq_cgroup_limits nq_cgroup_read(const char *root);
