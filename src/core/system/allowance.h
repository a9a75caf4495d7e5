// Limits on memory that no control group shows.
#pragma once

// The lesser of what a Slurm job has been given, and of what Linux will still commit if its
// overcommit is strict. It is in bytes, or INFINITY. /proc is read under `root`, which is ""
// outside tests.
double nq_memory_allowance(const char *root);
