// How long a task would take, from one of its windows and one slab of each colour.
#pragma once

#include "core/run/worker.h"

// The engine's sample().
nq_times nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random);
