#include "core/watch.h"

#include "core/system/clock.h"

#include <math.h>

static const double SECONDS_BETWEEN_TICKS = 0.05;

static nq_status ask_to_stop(void *context) {
  const nq_options *options = context;
  return options->stop && options->stop(options->context) ? NQ_STOPPED : NQ_OK;
}

nq_watch nq_watch_for_stop(const nq_options *options) {
  return (nq_watch){.tick = ask_to_stop, .context = (void *)options};
}

static _Thread_local char this_thread;

void nq_watch_end(nq_watch *watch, nq_status reason) {
  nq_status running = NQ_OK;
  if (reason != NQ_OK && atomic_compare_exchange_strong(&watch->status, &running, reason))
    watch->ended_by = &this_thread;
}

bool nq_watch_was_ended_here(const nq_watch *watch) { return watch->ended_by == &this_thread; }

bool nq_watch_poll(nq_watch *watch) {
  if (nq_watch_has_ended(watch)) return true;
  double due = watch->next_tick;
  if (watch->tick && nq_now() >= due &&
      atomic_compare_exchange_strong(&watch->next_tick, &due, INFINITY)) {
    nq_watch_end(watch, watch->tick(watch->context));
    watch->next_tick = nq_now() + SECONDS_BETWEEN_TICKS;
  }
  return nq_watch_has_ended(watch);
}
