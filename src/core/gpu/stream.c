// OpenCL's calls are safe from several threads, except for setting a kernel's arguments, so each
// stream has kernel objects of its own. Each also has its own queue for large copies. The result is
// undefined if one queue writes to a buffer that another is using, so such a copy first waits until
// the stream's work in the lane is done.
#include "core/gpu/stream.h"

#include "core/gpu/backlog.h"
#include "core/system/clock.h"
#include "util/bits.h"
#include "util/grow.h"

#include <assert.h>
#include <string.h>
#include <time.h>

enum { MOST_BATCHES = 8 }; // that one stream has under way

typedef struct {
  cl_mem buffer;
  void *memory;
  size_t bytes, used;
  uint64_t free_after; // it is free once this many of the stream's batches have finished
} staging;

typedef struct {
  const nq_program *program;
  const char *name;
  cl_kernel kernel;
} own_kernel;

struct nq_stream {
  nq_gpu *gpu;
  const nq_opencl *cl;
  nq_lane *lane;
  cl_command_queue copies;
  nq_mirror *scratch;
  staging staging[2], *current;
  own_kernel *kernels;
  size_t kernel_count;

  nq_account account;
  nq_batch batch[MOST_BATCHES], next_batch;
  uint64_t batches; // that have been ended
  double queued_at; // when a command last joined `next_batch`, or 0 if none has
};

static bool has_ended(const nq_stream *stream) { return nq_watch_has_ended(stream->gpu->watch); }

static bool succeeded(const nq_stream *stream, int32_t status, const char *what) {
  return nq_succeeded(stream->gpu, status, what, NULL);
}

nq_gpu *nq_gpu_of(const nq_stream *stream) { return stream->gpu; }

double nq_stream_seconds(const nq_stream *stream) { return stream->account.seconds; }

static nq_mirror *mirror_of(const nq_stream *stream, const void *address) {
  return nq_mirror_covers(stream->scratch, address) ? stream->scratch
                                                    : nq_mirror_of(stream->gpu, address);
}

uint64_t nq_offset_of(const nq_stream *stream, const void *address) {
  return (uint64_t)((const char *)address - mirror_of(stream, address)->memory);
}

// ---- Waiting ----

// OpenCL's own waits cannot be interrupted, and NVIDIA's keep a core busy. So we look and sleep by
// turns, and sleep longer as the wait goes on.
static void nap(double waiting_since) {
  const double SHORTEST = 20e-6, LONGEST = 2e-3;
  const double seconds = NQ_MIN(SHORTEST + (nq_now() - waiting_since) / 16, LONGEST);
  nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

static bool has_finished(nq_stream *stream, uint64_t batches) {
  if (stream->account.finished < batches) nq_update_backlog(stream->gpu);
  return stream->account.finished >= batches;
}

// False if the watch has ended.
static bool wait_for(nq_stream *stream, uint64_t batches) {
  for (const double began = nq_now(); !has_finished(stream, batches); nap(began))
    if (nq_watch_poll(stream->gpu->watch)) break;
  return !has_ended(stream);
}

// ---- Batches ----

static const double SHORTEST_BATCH = 2e-3; // in seconds

// Returns the queue for the next command of the open batch, and adds the time since its last
// command to the batch's GPU time. An open batch holds less than SHORTEST_BATCH of work. So in any
// longer pause the device was idle while the thread loaded or built something, and that part is not
// added.
static cl_command_queue join_batch(nq_stream *stream) {
  const double now = nq_now();
  if (stream->queued_at)
    stream->next_batch.seconds_to_queue += NQ_MIN(now - stream->queued_at, SHORTEST_BATCH);
  stream->queued_at = now;
  return stream->lane->queue;
}

static int32_t queue_zeros(nq_stream *stream, cl_mem buffer, size_t offset, size_t bytes,
                           cl_event *event) {
  return stream->cl->clEnqueueFillBuffer(join_batch(stream), buffer, &(uint32_t){0},
                                         sizeof(uint32_t), offset, bytes, 0, NULL, event);
}

// A driver need not time a marker, so the batch's event comes from the smallest real command, which
// zeroes one word of the lane's buffer. That is harmless, since the buffer holds nothing between
// two kernels.
static void end_batch(nq_stream *stream) {
  if (!stream->queued_at || has_ended(stream)) return;
  const int32_t status =
      queue_zeros(stream, stream->lane->buffer, 0, sizeof(uint32_t), &stream->next_batch.event);
  if (!succeeded(stream, status, "queue its work")) return;
  nq_batch *batch = &stream->batch[stream->batches++ % MOST_BATCHES];
  *batch = stream->next_batch;
  stream->next_batch = (nq_batch){.account = &stream->account};
  stream->queued_at = 0;
  succeeded(stream, stream->cl->clFlush(stream->lane->queue), "queue its work");
  nq_follow_batch(stream->gpu, stream->lane, batch);
  if (stream->batches >= MOST_BATCHES) wait_for(stream, stream->batches - MOST_BATCHES + 1);
}

static bool wait_for_all(nq_stream *stream) {
  end_batch(stream);
  return wait_for(stream, stream->batches);
}

// The open batch is ended before we wait. Its work is part of the backlog, and would otherwise
// never be seen to finish.
void nq_begin_work(nq_stream *stream, double cost) {
  for (const double began = nq_now(); !nq_watch_poll(stream->gpu->watch); nap(began)) {
    if (nq_admit_work(stream->gpu, &stream->next_batch, cost)) return;
    end_batch(stream);
    nq_update_backlog(stream->gpu);
  }
}

void nq_submit_work(nq_stream *stream) {
  if (stream->next_batch.expected_seconds >= SHORTEST_BATCH)
    end_batch(stream);
  else if (!has_ended(stream))
    succeeded(stream, stream->cl->clFlush(stream->lane->queue), "queue its work");
}

// ---- Copies that wait ----

void nq_upload(nq_stream *stream, const nq_span spans[], int count) {
  enum { BYTES_BETWEEN_POLLS = 64 << 20 };
  if (!wait_for_all(stream)) return;
  nq_mirror *mirror = mirror_of(stream, spans->start);
  pthread_mutex_lock(&mirror->lock);
  for (const nq_span *span = spans; span < spans + count; span++)
    for (size_t done = 0; done < span->bytes && !nq_watch_poll(stream->gpu->watch);
         done += BYTES_BETWEEN_POLLS) {
      const char *from = (const char *)span->start + done;
      succeeded(stream,
                stream->cl->clEnqueueWriteBuffer(
                    stream->copies, mirror->buffer, true, (size_t)(from - mirror->memory),
                    NQ_MIN(span->bytes - done, BYTES_BETWEEN_POLLS), from, 0, NULL, NULL),
                "take a copy");
    }
  // A blocking write has read its source when it returns, but need not have reached the device.
  succeeded(stream, stream->cl->clFinish(stream->copies), "take a copy");
  pthread_mutex_unlock(&mirror->lock);
}

void nq_download(nq_stream *stream, nq_span from, void *to) {
  if (!wait_for_all(stream)) return;
  succeeded(stream,
            stream->cl->clEnqueueReadBuffer(stream->copies, stream->scratch->buffer, true,
                                            nq_offset_of(stream, from.start), from.bytes, to, 0,
                                            NULL, NULL),
            "hand over its counts");
}

// ---- Staging ----

static void free_staging(const nq_stream *stream, staging *own) {
  const nq_opencl *cl = stream->cl;
  if (own->memory) {
    cl->clEnqueueUnmapMemObject(stream->copies, own->buffer, own->memory, 0, NULL, NULL);
    cl->clFinish(stream->copies);
  }
  if (own->buffer) cl->clReleaseMemObject(own->buffer);
  *own = (staging){0};
}

// A buffer that the driver allocates in the host's memory is pinned there.
static void allocate_staging(const nq_stream *stream, staging *own, size_t bytes) {
  const nq_opencl *cl = stream->cl;
  int32_t status;
  own->bytes = bytes;
  own->buffer =
      cl->clCreateBuffer(stream->gpu->device->context,
                         NQ_CL_MEM_READ_WRITE | NQ_CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
  if (!status)
    own->memory =
        cl->clEnqueueMapBuffer(stream->copies, own->buffer, true, NQ_CL_MAP_READ | NQ_CL_MAP_WRITE,
                               0, bytes, 0, NULL, NULL, &status);
  succeeded(stream, status, "allocate memory for copies");
}

// Small copies follow each other in one buffer. When it is full, the stream changes to the other.
static void change_staging(nq_stream *stream, size_t bytes) {
  enum { FOR_SMALL_COPIES = 2 << 20 };
  end_batch(stream);
  stream->current->free_after = stream->batches;
  staging *next = stream->current = &stream->staging[stream->current == stream->staging];
  if (!wait_for(stream, next->free_after)) return;
  next->used = 0;
  if (next->bytes >= bytes) return;
  free_staging(stream, next);
  allocate_staging(stream, next, bytes + FOR_SMALL_COPIES);
}

static char *room_in_hand(const nq_stream *stream, size_t bytes) {
  assert(stream->current->used + bytes <= stream->current->bytes);
  (void)bytes;
  return (char *)stream->current->memory + stream->current->used;
}

void *nq_take_staging(nq_stream *stream, size_t bytes) {
  if (stream->current->used + bytes > stream->current->bytes) change_staging(stream, bytes);
  return has_ended(stream) ? NULL : room_in_hand(stream, bytes);
}

void nq_send_staging(nq_stream *stream, nq_span to) {
  enum { ALIGNMENT = 256 };
  if (has_ended(stream)) return;
  succeeded(stream,
            stream->cl->clEnqueueWriteBuffer(join_batch(stream), stream->scratch->buffer, false,
                                             nq_offset_of(stream, to.start), to.bytes,
                                             room_in_hand(stream, to.bytes), 0, NULL, NULL),
            "take a copy");
  stream->current->used += NQ_DIVIDE_UP(to.bytes, ALIGNMENT) * ALIGNMENT;
}

void nq_zero(nq_stream *stream, nq_span span) {
  if (has_ended(stream)) return;
  succeeded(stream,
            queue_zeros(stream, stream->scratch->buffer, nq_offset_of(stream, span.start),
                        span.bytes, NULL),
            "clear its memory");
}

const void *nq_collect(nq_stream *stream, nq_span from) {
  if (has_ended(stream)) return NULL;
  void *const to = room_in_hand(stream, from.bytes);
  succeeded(stream,
            stream->cl->clEnqueueReadBuffer(join_batch(stream), stream->scratch->buffer, false,
                                            nq_offset_of(stream, from.start), from.bytes, to, 0,
                                            NULL, NULL),
            "hand over its results");
  nq_zero(stream, from);
  return wait_for_all(stream) ? to : NULL;
}

// ---- Kernels ----

static int32_t find_kernel(nq_stream *stream, nq_program *program, const char *name,
                           cl_kernel *kernel) {
  for (const own_kernel *own = stream->kernels; own < stream->kernels + stream->kernel_count; own++)
    if (own->program == program && strcmp(own->name, name) == 0) {
      *kernel = own->kernel;
      return 0;
    }
  own_kernel *kernels = nq_with_room(stream->kernels, stream->kernel_count, sizeof *kernels);
  if (!kernels) return NQ_CL_OUT_OF_HOST_MEMORY;
  stream->kernels = kernels;
  int32_t status = nq_build_program(stream->gpu->device, program);
  if (!status) *kernel = stream->cl->clCreateKernel(program->built, name, &status);
  if (!status) kernels[stream->kernel_count++] = (own_kernel){program, name, *kernel};
  return status;
}

static int32_t set_arguments(const nq_stream *stream, cl_kernel kernel, const nq_launch *launch) {
  const cl_mem buffers[] = {stream->scratch->buffer,
                            launch->load ? mirror_of(stream, launch->load)->buffer : NULL,
                            stream->lane->buffer};
  const uint32_t count = launch->load ? NQ_LENGTH(buffers) : 1;
  int32_t status =
      stream->cl->clSetKernelArg(kernel, count, launch->argument_bytes, launch->arguments);
  for (uint32_t i = 0; i < count && !status; i++)
    status = stream->cl->clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
  return status;
}

static int32_t queue_kernel(nq_stream *stream, nq_program *program, const nq_launch *launch) {
  const size_t items[] = {launch->groups[0] * launch->group_size, launch->groups[1],
                          launch->groups[2]};
  assert(items[0] && items[1] && items[2]);
  cl_kernel kernel;
  int32_t status = find_kernel(stream, program, launch->name, &kernel);
  if (!status) status = set_arguments(stream, kernel, launch);
  if (status) return status;
  return stream->cl->clEnqueueNDRangeKernel(join_batch(stream), kernel, NQ_LENGTH(items), NULL,
                                            items, (size_t[]){launch->group_size, 1, 1}, 0, NULL,
                                            NULL);
}

// These are the ways in which drivers refuse a kernel that needs too much of the device.
static bool is_refusal(int32_t status) {
  return status == NQ_CL_BUILD_PROGRAM_FAILURE || status == NQ_CL_OUT_OF_RESOURCES ||
         status == NQ_CL_INVALID_WORK_GROUP_SIZE;
}

static bool launch_or_refuse(nq_stream *stream, const nq_launch *launch, bool may_refuse) {
  if (has_ended(stream)) return true;
  nq_program *program = nq_find_program(stream->gpu->device, launch->source, launch->options);
  if (program && program->is_unfit && may_refuse) return false;
  const int32_t status = program ? queue_kernel(stream, program, launch) : NQ_CL_OUT_OF_HOST_MEMORY;
  if (may_refuse && is_refusal(status)) {
    program->is_unfit = true;
    return false;
  }
  if (status == NQ_CL_BUILD_PROGRAM_FAILURE) {
    pthread_mutex_lock(&program->lock);
    nq_succeeded(stream->gpu, status, "build a kernel", program->complaint);
    pthread_mutex_unlock(&program->lock);
  } else {
    succeeded(stream, status, "launch a kernel");
  }
  return true;
}

void nq_launch_kernel(nq_stream *stream, const nq_launch *launch) {
  launch_or_refuse(stream, launch, false);
}

bool nq_try_kernel(nq_stream *stream, const nq_launch *launch) {
  return launch_or_refuse(stream, launch, true);
}

// ---- Opening and closing ----

nq_stream *nq_open_stream(nq_gpu *gpu, const void *scratch, size_t bytes) {
  nq_add_mirror(gpu, scratch, bytes);
  if (nq_watch_has_ended(gpu->watch)) return NULL;
  nq_stream *stream = calloc(1, sizeof *stream);
  int32_t status = NQ_CL_OUT_OF_HOST_MEMORY;
  if (stream) {
    stream->gpu = gpu;
    stream->cl = gpu->device->cl;
    stream->lane = &gpu->lane[gpu->streams++ % gpu->lanes];
    stream->scratch = nq_mirror_of(gpu, scratch);
    stream->current = stream->staging;
    stream->next_batch.account = &stream->account;
    stream->copies =
        stream->cl->clCreateCommandQueue(gpu->device->context, gpu->device->id, 0, &status);
  }
  if (nq_succeeded(gpu, status, "create a queue", NULL)) return stream;
  free(stream);
  return NULL;
}

void nq_close_stream(nq_stream *stream) {
  if (!stream) return;
  const nq_opencl *cl = stream->cl;
  if (stream->queued_at || has_ended(stream)) cl->clFinish(stream->lane->queue);
  for (const double began = nq_now(); !has_finished(stream, stream->batches);) nap(began);
  for (int i = 0; i < 2; i++) free_staging(stream, &stream->staging[i]);
  for (size_t i = 0; i < stream->kernel_count; i++) cl->clReleaseKernel(stream->kernels[i].kernel);
  cl->clReleaseCommandQueue(stream->copies);
  free(stream->kernels);
  free(stream);
}
