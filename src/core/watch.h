// The watch lets a count stop and report progress without a thread for that purpose. Every long
// loop polls the watch. About 20 times a second, whichever thread polls next calls the watch's
// `tick`, which is where the user's callbacks are called.
#pragma once

#include "nqueens.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  nq_status (*tick)(void *context); // anything but NQ_OK ends the count; may be NULL
  void *context;
  _Atomic nq_status status;
  const void *_Atomic ended_by; // stands for the thread that set the status
  _Atomic double next_tick;     // INFINITY while a thread is in tick()
} nq_watch;

// A watch whose tick is the options' stop callback, and nothing else.
nq_watch nq_watch_for_stop(const nq_options *options);

// True once the count must end. It reads the clock, so call it every 0.1 to 10 ms.
bool nq_watch_poll(nq_watch *watch);

// Ends the count. The first reason given is the one that is kept.
void nq_watch_end(nq_watch *watch, nq_status reason);

// True if it was the calling thread that gave that reason.
bool nq_watch_was_ended_here(const nq_watch *watch);

// As nq_watch_poll, but it runs no tick and costs one load.
static inline bool nq_watch_has_ended(const nq_watch *watch) {
  return atomic_load_explicit(&watch->status, memory_order_relaxed) != NQ_OK;
}
