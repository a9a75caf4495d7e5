// This folder talks to OpenCL. The GPU's kernels themselves are in split/gpu/.
//
//   opencl   declares the functions that we call, and loads them
//   device   lists the machine's devices, and chooses among them
//   program  builds OpenCL C for a device
//   gpu      holds one count's memory and queues on each device
//   stream   queues one thread's copies and kernels
//   backlog  keeps the queued work short, and measures the GPU time
//
// This header describes one count's use of its devices.
//
// A device holds a mirror of each thread's scratch memory and of each store. A mirror is a buffer
// of the same size, in which every array lies at the same offset, so a layout that fits the host's
// memory fits the device's too.
//
// The threads queue their kernels in a few lanes. A lane is a queue that runs its commands in
// order, with a buffer for one kernel's working memory. With several lanes, the next kernel can
// start on the compute units that fall idle as another kernel ends.
#pragma once

#include "core/gpu/device.h"
#include "core/watch.h"

enum { NQ_MOST_LANES = 4 };

typedef struct {
  nq_devices devices; // none for a count on the CPU
  int lanes;          // on each device
  size_t lane_bytes;
} nq_gpu_plan;

typedef struct nq_mirror {
  const char *memory;
  size_t bytes;
  cl_mem buffer;
  pthread_mutex_t lock; // OpenCL does not let two queues write to a buffer at once
  struct nq_mirror *next;
} nq_mirror;

static inline bool nq_mirror_covers(const nq_mirror *mirror, const void *address) {
  return (uintptr_t)address - (uintptr_t)mirror->memory < mirror->bytes;
}

typedef struct {
  cl_command_queue queue;
  cl_mem buffer;
  struct nq_batch *oldest, *newest; // the list of its unfinished batches: see backlog.h
} nq_lane;

typedef struct {
  nq_device *device;
  nq_watch *watch;
  int lanes;
  size_t lane_bytes;
  nq_lane lane[NQ_MOST_LANES];
  atomic_int streams; // that have been opened

  atomic_flag has_failed;
  nq_status failure; // the first failure, which `cause` explains
  char cause[640];

  pthread_mutex_t lock; // for the mirrors, the lanes' batches and what follows
  nq_mirror *mirrors;
  double queued_seconds;              // that the unfinished batches are expected to take
  double recent_seconds, recent_cost; // of the last few that finished
  double looked_at;                   // when the driver was last asked about them, by nq_now
  uint64_t busy_until;                // by the device's clock, in nanoseconds
  double busy_seconds;
} nq_gpu;

typedef struct {
  nq_gpu *at;
  int count;
} nq_gpus;

// If opening fails, the watch has ended. Close the GPUs either way, once every stream is closed.
// Closing notes the cause of any failure, so it must be done on the thread that called the library.
nq_gpus nq_open_gpus(const nq_gpu_plan *plan, nq_watch *watch);
void nq_close_gpus(nq_gpus gpus, const nq_options *options);

// The GPU for the crew or thread with that number, since they take the devices in turn. NULL for a
// count on the CPU.
static inline nq_gpu *nq_gpu_for(nq_gpus gpus, int turn) {
  return gpus.count ? &gpus.at[turn % gpus.count] : NULL;
}

// The time for which the GPUs have worked so far, added up.
double nq_busy_seconds(nq_gpus gpus);

// Gives the memory a mirror, which lasts until the GPU is closed. After a failure the watch has
// ended.
void nq_add_mirror(nq_gpu *gpu, const void *memory, size_t bytes);

// The mirror that covers this address. There must be one.
nq_mirror *nq_mirror_of(nq_gpu *gpu, const void *address);

// True if OpenCL's status is a success. Otherwise it ends the watch, with a note that the driver
// could not do `what`. `detail` may be NULL.
bool nq_succeeded(nq_gpu *gpu, int32_t status, const char *what, const char *detail);
