// One thread's commands to a GPU. They run in order, while the thread goes on.
//
// Memory on the device is named by the address that it mirrors: see gpu.h. Any failure ends the
// watch. Once the watch has ended, for whatever reason, no function queues anything more, so
// callers need not check each step. Only a build that has begun cannot be cut short.
#pragma once

#include "core/gpu/gpu.h"
#include "core/gpu/program.h"

typedef struct nq_stream nq_stream;

// Opens a stream, and gives the thread's scratch memory a mirror. NULL if the watch has ended by
// the time it returns.
nq_stream *nq_open_stream(nq_gpu *gpu, const void *scratch, size_t bytes);

// Waits for what is under way, even after the watch has ended. `stream` may be NULL.
void nq_close_stream(nq_stream *stream);

nq_gpu *nq_gpu_of(const nq_stream *stream);

// The GPU time of the work that has finished.
double nq_stream_seconds(const nq_stream *stream);

// ---- Copies that wait for all earlier commands, and are complete when they return ----

typedef struct {
  const void *start;
  size_t bytes;
} nq_span;

// Copies the spans, which lie in one thread's scratch memory or one store, to their mirror.
void nq_upload(nq_stream *stream, const nq_span spans[], int count);
void nq_download(nq_stream *stream, nq_span from, void *to);

// ---- Copies through staging memory, which the device can reach while the thread goes on ----

// Returns room for that many bytes in staging memory, once the device has finished with what lay
// there before. NULL if the watch has ended.
void *nq_take_staging(nq_stream *stream, size_t bytes);

// Queues a copy to the mirror of `to`, from the room that nq_take_staging gave. The thread must
// then take new room for its next copy.
void nq_send_staging(nq_stream *stream, nq_span to);

// Waits for all earlier commands, copies the span from the device to the room that nq_take_staging
// gave, and returns that room. The span is then zeroed on the device. NULL if the watch has ended.
const void *nq_collect(nq_stream *stream, nq_span from);

void nq_zero(nq_stream *stream, nq_span span);

// ---- Kernels ----

// A kernel's first parameter is the mirror of the scratch memory, and its last is a struct of
// arguments. If the launch gives an address in `load`, two more come between them: the mirror
// that covers that address, and the lane's buffer.
typedef struct {
  const nq_source *source;
  const char *options, *name;
  size_t groups[3], group_size;
  const void *load;
  const void *arguments;
  size_t argument_bytes;
} nq_launch;

#define NQ_ARGUMENTS(value) .arguments = &(value), .argument_bytes = sizeof(value)

// Where a kernel finds this address in its mirror.
uint64_t nq_offset_of(const nq_stream *stream, const void *address);

// Launches that may take long go between these two. The first waits until the backlog has room for
// their cost, and the second makes sure that the device starts on them.
void nq_begin_work(nq_stream *stream, double cost);
void nq_submit_work(nq_stream *stream);

void nq_launch_kernel(nq_stream *stream, const nq_launch *launch);

// The same, but if the device cannot build or launch this kernel, that is no failure, and the
// answer is false.
bool nq_try_kernel(nq_stream *stream, const nq_launch *launch);
