// A worker is what one thread owns during a count: all that it needs to count any task.
#pragma once

#include "core/gpu/stream.h"
#include "core/kernel.h"
#include "core/scheme.h"
#include "core/watch.h"

// What some work took.
typedef struct {
  double cpu_seconds, gpu_seconds;
} nq_times;

// Adds `part`, multiplied by `factor`.
static inline void nq_add_times(nq_times *sum, nq_times part, double factor) {
  sum->cpu_seconds += factor * part.cpu_seconds;
  sum->gpu_seconds += factor * part.gpu_seconds;
}

// A store is the memory of a shared task, and is reused for the next one: see teamwork.h.
typedef struct {
  void *memory; // zero at first
  size_t bytes, poisoned_bytes;
} nq_store;

// False if the memory could not be had. Close it either way. With a GPU, it also gets a mirror.
bool nq_store_open(nq_store *store, size_t bytes, nq_gpu *gpu);
void nq_store_close(nq_store *store);

typedef struct {
  const nq_scheme *scheme;
  nq_kernel kernel;
  nq_gpu *gpu;       // NULL for a count on the CPU
  nq_stream *stream; // to that GPU, once the worker is open
  void *scratch;     // zero at first, and kept from task to task
  size_t scratch_bytes;
  size_t poisoned_bytes; // only this many first bytes may have poisoned gaps: see poison.h
  bool may_use_heap;     // the heap is quicker for small counts, but keeps freed memory
  void *heap_block;      // the allocation that holds the scratch, if it is on the heap
  nq_store *store;       // its own store, while it times samples of shared tasks
  uint64_t seed;         // for the engine's choice of what to check; it changes no count
  nq_watch *watch;
  uint64_t work; // the engine's steps so far; a task adds the same on any CPU, but not on a GPU
} nq_worker;

// Gives the worker its watch, the scratch_bytes that it asks for, and a stream if it has a GPU.
// False if those could not be had. Close it either way.
bool nq_worker_open(nq_worker *worker, nq_watch *watch);
void nq_worker_close(nq_worker *worker);

// nq_worker_times gives all the time that the worker's thread has used so far, and nq_times_since
// gives what it has used since such a reading. Each costs a system call.
nq_times nq_worker_times(const nq_worker *worker);
nq_times nq_times_since(const nq_worker *worker, nq_times before);

enum { NQ_STEPS_BETWEEN_POLLS = 1 << 16 };

// Counts steps of a few nanoseconds each, and is true once the search must end.
static inline bool nq_worker_steps(nq_worker *worker, uint64_t steps) {
  worker->work += steps;
  return worker->work % NQ_STEPS_BETWEEN_POLLS < steps ? nq_watch_poll(worker->watch)
                                                       : nq_watch_has_ended(worker->watch);
}

static inline bool nq_worker_step(nq_worker *worker) { return nq_worker_steps(worker, 1); }
