// How many threads and lanes suit some devices, and how much of their memory a count may use. All
// the devices get the same, so the smallest of them decides.
#pragma once

#include "core/gpu/gpu.h"

// The bytes that each device has for the mirrors of scratch memory and stores.
uint64_t nq_room_for_mirrors(const nq_devices *devices);

uint64_t nq_largest_buffer(const nq_devices *devices);

// The default number of threads, where the process may use `cpus`, each device has `room` for its
// mirrors, and a thread would like `wanted_scratch`.
int nq_threads_for_gpus(const nq_devices *devices, int cpus, uint64_t room, size_t wanted_scratch);

// Sets the number and size of the lanes. Together they take at most a third as much as `room`,
// which is the room for the mirrors.
void nq_choose_lanes(nq_gpu_plan *plan, int threads, uint64_t room, size_t wanted_scratch);
