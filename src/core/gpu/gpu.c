#include "core/gpu/gpu.h"

#include "core/note.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

bool nq_succeeded(nq_gpu *gpu, int32_t status, const char *what, const char *detail) {
  if (!status) return true;
  const bool lacks_memory = status == NQ_CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                            status == NQ_CL_OUT_OF_HOST_MEMORY ||
                            status == NQ_CL_INVALID_BUFFER_SIZE;
  const nq_status failure = lacks_memory ? NQ_OUT_OF_MEMORY : NQ_SYSTEM_ERROR;
  if (!atomic_flag_test_and_set(&gpu->has_failed)) {
    gpu->failure = failure;
    snprintf(gpu->cause, sizeof gpu->cause, "gpu:%d (%s) could not %s: its driver gave %s (%d)%s%s",
             gpu->device->number, gpu->device->name, what, nq_opencl_error_name(status), status,
             detail && *detail ? ": " : "", detail ? detail : "");
  }
  nq_watch_end(gpu->watch, failure);
  return false;
}

// A driver may put off an allocation until the buffer is first used. Zeroing the buffer's start
// makes any failure show here.
static cl_mem allocate(nq_gpu *gpu, size_t bytes, size_t zeroed_bytes) {
  const nq_opencl *cl = gpu->device->cl;
  cl_command_queue queue = gpu->lane->queue;
  int32_t status;
  cl_mem buffer =
      cl->clCreateBuffer(gpu->device->context, NQ_CL_MEM_READ_WRITE, bytes, NULL, &status);
  if (!status)
    status = cl->clEnqueueFillBuffer(queue, buffer, &(uint32_t){0}, sizeof(uint32_t), 0,
                                     zeroed_bytes, 0, NULL, NULL);
  if (!status) status = cl->clFinish(queue);
  nq_succeeded(gpu, status, "allocate its memory", NULL);
  return buffer;
}

// ---- Mirrors ----

void nq_add_mirror(nq_gpu *gpu, const void *memory, size_t bytes) {
  if (nq_watch_has_ended(gpu->watch)) return;
  nq_mirror *mirror = malloc(sizeof *mirror);
  if (!mirror) {
    nq_watch_end(gpu->watch, NQ_OUT_OF_MEMORY);
    return;
  }
  *mirror = (nq_mirror){memory, bytes, .buffer = allocate(gpu, bytes, sizeof(uint32_t))};
  pthread_mutex_init(&mirror->lock, NULL);
  pthread_mutex_lock(&gpu->lock);
  mirror->next = gpu->mirrors;
  gpu->mirrors = mirror;
  pthread_mutex_unlock(&gpu->lock);
}

// The newest mirror is found first. That matters because a thread that has finished may have freed
// its memory, and a later thread may have been given the same addresses.
nq_mirror *nq_mirror_of(nq_gpu *gpu, const void *address) {
  pthread_mutex_lock(&gpu->lock);
  nq_mirror *mirror = gpu->mirrors;
  while (mirror && !nq_mirror_covers(mirror, address)) mirror = mirror->next;
  pthread_mutex_unlock(&gpu->lock);
  assert(mirror);
  return mirror;
}

// ---- Opening and closing ----

static void open_lanes(nq_gpu *gpu) {
  nq_device *device = gpu->device;
  if (nq_watch_poll(gpu->watch) || !nq_succeeded(gpu, nq_start_device(device), "start", NULL))
    return;
  for (int i = 0; i < gpu->lanes && !nq_watch_has_ended(gpu->watch); i++) {
    int32_t status;
    gpu->lane[i].queue = device->cl->clCreateCommandQueue(device->context, device->id,
                                                          NQ_CL_QUEUE_PROFILING_ENABLE, &status);
    if (nq_succeeded(gpu, status, "create a queue", NULL))
      gpu->lane[i].buffer = allocate(gpu, gpu->lane_bytes, gpu->lane_bytes);
  }
}

nq_gpus nq_open_gpus(const nq_gpu_plan *plan, nq_watch *watch) {
  if (!plan || !plan->devices.count) return (nq_gpus){0};
  assert(plan->lanes >= 1 && plan->lanes <= NQ_MOST_LANES);
  const nq_gpus gpus = {calloc((size_t)plan->devices.count, sizeof(nq_gpu)), plan->devices.count};
  if (!gpus.at) {
    nq_watch_end(watch, NQ_OUT_OF_MEMORY);
    return (nq_gpus){0};
  }
  for (int i = 0; i < gpus.count; i++) {
    nq_gpu *gpu = &gpus.at[i];
    gpu->device = plan->devices.at[i];
    gpu->watch = watch;
    gpu->lanes = plan->lanes;
    gpu->lane_bytes = plan->lane_bytes;
    pthread_mutex_init(&gpu->lock, NULL);
    open_lanes(gpu);
  }
  return gpus;
}

static void close_gpu(nq_gpu *gpu) {
  const nq_opencl *cl = gpu->device->cl;
  for (nq_mirror *mirror; (mirror = gpu->mirrors); free(mirror)) {
    gpu->mirrors = mirror->next;
    if (mirror->buffer) cl->clReleaseMemObject(mirror->buffer);
    pthread_mutex_destroy(&mirror->lock);
  }
  for (nq_lane *lane = gpu->lane; lane < gpu->lane + gpu->lanes; lane++) {
    assert(!lane->oldest);
    if (lane->buffer) cl->clReleaseMemObject(lane->buffer);
    if (lane->queue) cl->clReleaseCommandQueue(lane->queue);
  }
  pthread_mutex_destroy(&gpu->lock);
}

void nq_close_gpus(nq_gpus gpus, const nq_options *options) {
  for (int i = 0; i < gpus.count; i++) {
    if (gpus.at[i].failure) nq_note(options, gpus.at[i].failure, "%s", gpus.at[i].cause);
    close_gpu(&gpus.at[i]);
  }
  free(gpus.at);
}

double nq_busy_seconds(nq_gpus gpus) {
  double seconds = 0;
  for (int i = 0; i < gpus.count; i++) {
    pthread_mutex_lock(&gpus.at[i].lock);
    seconds += gpus.at[i].busy_seconds;
    pthread_mutex_unlock(&gpus.at[i].lock);
  }
  return seconds;
}
