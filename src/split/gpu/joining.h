// Launches the join of a slab, in a form that fits the device and in batches that are short.
#pragma once

#include "split/gpu/launch.h"

// NQ_QUEUE stands for recording each hit, and NQ_LONG_TALLY for the tally.
nq_method nq_best_gpu_method(const nq_side *fixed, const nq_side *moving);

// The work-groups that the device runs at once, with that method.
int nq_resident_groups(const nq_stream *stream, nq_method method);

// The join's moving words lie in the stream's staging memory, after room for an nq_gpu_slab. The
// pending counts must be zero, and are left so.
void nq_launch_join(nq_gpu_window *state, const nq_filler *filler, const nq_join *join);
