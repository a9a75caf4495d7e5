// The work that a GPU has been given and has not finished.
//
// OpenCL cannot take a command back, so a count that is stopped must wait for all of them. The
// backlog is therefore kept short, by the pace at which the device has lately been working. That
// also keeps each launch far below the time after which a display's driver resets the device.
//
// Commands are followed in batches, each of which ends with an event. An event costs the driver as
// much as five launches, so short commands share one. The events also give the GPU time, which is
// the time during which the device has had a batch in hand.
#pragma once

#include "core/gpu/gpu.h"

// What one thread's batches have come to.
typedef struct {
  _Atomic uint64_t finished; // how many
  _Atomic double seconds;
} nq_account;

typedef struct nq_batch {
  double cost; // about the meetings that it makes
  double expected_seconds;
  double seconds_to_queue; // from its first command to its event, less the thread's pauses
  nq_account *account;
  cl_event event;
  struct nq_batch *next; // in its lane
} nq_batch;

// The most that one batch should cost.
double nq_affordable_cost(nq_gpu *gpu);

// Adds work of that cost to the batch. False if the backlog must first get shorter.
bool nq_admit_work(nq_gpu *gpu, nq_batch *batch, double cost);

// Follows a batch whose commands have been flushed. It must stay in place until its account counts
// it as finished.
void nq_follow_batch(nq_gpu *gpu, nq_lane *lane, nq_batch *batch);

// Asks the driver which batches have finished, unless some thread has only just done so. One that
// has failed ends the watch.
void nq_update_backlog(nq_gpu *gpu);
