// Estimates how long a task would take, by timing a few slabs of one of its windows.
#pragma once

#include "core/run/worker.h"

// The engine's sample().
nq_times nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random);
