// Limits on memory that no control group shows.
#pragma once

// The least of what a Slurm job has been given, and of what Linux will still commit if its
// overcommit is strict. In bytes, or INFINITY. `root` is "" outside tests.
double nq_memory_allowance(const char *root);
