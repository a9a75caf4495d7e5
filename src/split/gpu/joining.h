// Launches the join of a slab, in a form that fits the device and in batches that are short.
#pragma once

#include "split/gpu/launch.h"

// Returns NQ_QUEUE if the device should record each hit by itself, or NQ_LONG_TALLY if it should
// tally them.
nq_method nq_best_gpu_method(const nq_side *fixed, const nq_side *moving);

// The work-groups that the device runs at once, with that method.
int nq_resident_groups(const nq_stream *stream, nq_method method);

// The join's moving words must lie in the stream's staging memory, after room for an nq_gpu_slab.
// The pending counts must be zero, and are zero again afterwards.
void nq_launch_join(nq_gpu_window *state, const nq_filler *filler, const nq_join *join);
