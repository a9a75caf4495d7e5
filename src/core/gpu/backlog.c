#include "core/gpu/backlog.h"

#include "core/system/clock.h"
#include "util/bits.h"

static const double LONGEST_BATCH = 0.1, LONGEST_BACKLOG = 0.5; // in seconds

// ---- The pace ----

// Until some batch has finished, we assume that each compute unit is as fast as a CPU's core. That
// guess has about as much weight in the average as one small batch.
static double seconds_for_each_cost(const nq_gpu *gpu) {
  const double SECONDS_ON_A_CORE = 100e-9, GUESS_WEIGHT = 1e6;
  const double guessed_seconds = GUESS_WEIGHT * SECONDS_ON_A_CORE / gpu->device->compute_units;
  return (gpu->recent_seconds + guessed_seconds) / (gpu->recent_cost + GUESS_WEIGHT);
}

double nq_affordable_cost(nq_gpu *gpu) {
  pthread_mutex_lock(&gpu->lock);
  const double cost = LONGEST_BATCH / seconds_for_each_cost(gpu);
  pthread_mutex_unlock(&gpu->lock);
  return cost;
}

// Work that is too long for the backlog counts as nearly all of it, and so runs alone.
bool nq_admit_work(nq_gpu *gpu, nq_batch *batch, double cost) {
  pthread_mutex_lock(&gpu->lock);
  const double seconds = NQ_MIN(cost * seconds_for_each_cost(gpu), 0.9 * LONGEST_BACKLOG);
  const bool has_room = gpu->queued_seconds + seconds <= LONGEST_BACKLOG;
  if (has_room) {
    gpu->queued_seconds += seconds;
    batch->expected_seconds += seconds;
    batch->cost += cost;
  }
  pthread_mutex_unlock(&gpu->lock);
  return has_room;
}

// ---- Following batches ----

void nq_follow_batch(nq_gpu *gpu, nq_lane *lane, nq_batch *batch) {
  batch->next = NULL;
  pthread_mutex_lock(&gpu->lock);
  *(lane->oldest ? &lane->newest->next : &lane->oldest) = batch;
  lane->newest = batch;
  pthread_mutex_unlock(&gpu->lock);
}

// Batches overlap, so each is given only the time by which it made the device busy for longer.
static double seconds_of(nq_gpu *gpu, const nq_batch *batch) {
  const nq_opencl *cl = gpu->device->cl;
  uint64_t queued = 0, ended = 0;
  int32_t status = cl->clGetEventProfilingInfo(batch->event, NQ_CL_PROFILING_COMMAND_QUEUED,
                                               sizeof queued, &queued, NULL);
  if (!status)
    status = cl->clGetEventProfilingInfo(batch->event, NQ_CL_PROFILING_COMMAND_END, sizeof ended,
                                         &ended, NULL);
  if (!nq_succeeded(gpu, status, "time its work", NULL)) return 0;
  const uint64_t begun = queued - NQ_MIN((uint64_t)(batch->seconds_to_queue * 1e9), queued);
  const uint64_t from = NQ_MAX(begun, gpu->busy_until);
  if (ended <= from) return 0;
  gpu->busy_until = ended;
  return (double)(ended - from) / 1e9;
}

static void settle(nq_gpu *gpu, const nq_batch *batch, double seconds) {
  const double MEMORY = 0.95; // each new batch multiplies the older ones' weight by this
  gpu->device->cl->clReleaseEvent(batch->event);
  gpu->queued_seconds -= batch->expected_seconds;
  gpu->busy_seconds += seconds;
  gpu->recent_seconds = MEMORY * gpu->recent_seconds + seconds;
  gpu->recent_cost = MEMORY * gpu->recent_cost + batch->cost;
  nq_account *account = batch->account;
  account->seconds = account->seconds + seconds;
  account->finished++; // this comes last, since the batch and its account may then be freed
}

// Only a wait makes a command's writes visible to the host and to other queues, so we wait even for
// an event that is complete. That wait returns at once.
static void update_lane(nq_gpu *gpu, nq_lane *lane) {
  const nq_opencl *cl = gpu->device->cl;
  for (const nq_batch *batch; (batch = lane->oldest);) {
    int32_t state; // above zero while it is under way, and below zero if it has failed
    int32_t status = cl->clGetEventInfo(batch->event, NQ_CL_EVENT_COMMAND_EXECUTION_STATUS,
                                        sizeof state, &state, NULL);
    if (!status && state > NQ_CL_COMPLETE) return;
    if (!status) status = state ? state : cl->clWaitForEvents(1, &batch->event);
    lane->oldest = batch->next;
    const bool is_complete = nq_succeeded(gpu, status, "finish its work", NULL);
    settle(gpu, batch, is_complete ? seconds_of(gpu, batch) : 0);
  }
}

void nq_update_backlog(nq_gpu *gpu) {
  const double SECONDS_BETWEEN_LOOKS = 30e-6;
  if (pthread_mutex_trylock(&gpu->lock) != 0) return;
  if (nq_now() - gpu->looked_at >= SECONDS_BETWEEN_LOOKS) {
    for (int i = 0; i < gpu->lanes; i++) update_lane(gpu, &gpu->lane[i]);
    gpu->looked_at = nq_now();
  }
  pthread_mutex_unlock(&gpu->lock);
}
