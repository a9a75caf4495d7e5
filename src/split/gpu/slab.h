// The header that tells the kernels about a slab: its rows, and the order of its lists.
#pragma once

#include "split/gpu/kernels/arguments.h"
#include "split/join/join.h"

// A meeting needs two tables, so a placement with fewer queens than this is padded with queens that
// attack nothing.
enum { NQ_LEAST_GPU_QUEENS = 4 };

// Describes the join's moving placements, which lie on that sub-lattice.
void nq_describe_slab(nq_gpu_slab *slab, const nq_join *join, const nq_lattice *lattice,
                      bool is_tallied);

// The most 32-bit words that a tally's buckets can take for this join.
long nq_most_bucket_words(const nq_join *join);
