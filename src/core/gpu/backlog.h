// The work that a GPU has been given and has not finished.
//
// OpenCL cannot take a command back, so a count that is stopped must wait for all that are queued.
// The backlog is therefore limited to a fraction of a second, as judged by the device's recent
// pace. That also keeps each launch far below the time after which a display's driver resets the
// device.
//
// We track commands in batches, each of which ends with an event. An event costs the driver as much
// as five launches, so several short commands go in one batch. The events also give the GPU time,
// which is the time during which the device has had an unfinished batch.
#pragma once

#include "core/gpu/gpu.h"

// The number of one thread's batches that have finished, and their GPU time.
typedef struct {
  _Atomic uint64_t finished; // how many
  _Atomic double seconds;
} nq_account;

typedef struct nq_batch {
  double cost; // roughly how many meetings it makes: see docs/split.md
  double expected_seconds;
  double seconds_to_queue; // from its first command to its event, less the thread's pauses
  nq_account *account;
  cl_event event;
  struct nq_batch *next; // in its lane
} nq_batch;

// The most that one batch should cost.
double nq_affordable_cost(nq_gpu *gpu);

// Adds work of that cost to the batch. False, with nothing added, if the backlog has no room for
// it.
bool nq_admit_work(nq_gpu *gpu, nq_batch *batch, double cost);

// Begins to track a batch whose commands have been flushed. The batch must stay at its address
// until its account counts it as finished.
void nq_follow_batch(nq_gpu *gpu, nq_lane *lane, nq_batch *batch);

// Asks the driver which batches have finished, unless some thread has only just done so. A batch
// that has failed ends the watch.
void nq_update_backlog(nq_gpu *gpu);
