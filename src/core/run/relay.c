#include "core/run/relay.h"

#include "core/system/clock.h"
#include "util/bits.h"

static void relay_progress(const nq_progress *of_run, void *context) {
  nq_relay *relay = context;
  nq_progress whole = *of_run;
  whole.fraction = NQ_MIN((relay->runs_done + of_run->fraction) / relay->runs, 1);
  whole.seconds = relay->last_report = nq_now() - relay->began;
  whole.gpu_seconds += relay->gpu_seconds;
  // The runs to come are priced like this one, since those before may have come from a journal.
  const int to_come = relay->runs - relay->runs_done - 1;
  if (to_come > 0 && of_run->seconds_left >= 0)
    whole.seconds_left +=
        to_come *
        (of_run->fraction < 1 ? of_run->seconds_left / (1 - of_run->fraction) : of_run->seconds);
  relay->caller->progress(&whole, relay->caller->context);
}

static int relay_stop(void *context) {
  const nq_options *caller = ((const nq_relay *)context)->caller;
  return caller->stop(caller->context);
}

static void relay_note(nq_status status, const char *text, void *context) {
  const nq_options *caller = ((const nq_relay *)context)->caller;
  caller->note(status, text, caller->context);
}

bool nq_may_warn_of_memory(const nq_options *options) {
  if (options->note != relay_note) return true;
  nq_relay *relay = options->context;
  return !relay->memory_warnings++ && nq_may_warn_of_memory(relay->caller);
}

nq_options nq_relayed_options(nq_relay *relay) {
  nq_options options = *relay->caller;
  if (options.progress) options.progress = relay_progress;
  if (options.stop) options.stop = relay_stop;
  if (options.note) options.note = relay_note;
  options.context = relay;
  return options;
}

void nq_relay_finish_run(nq_relay *relay) {
  const double LONGEST_SILENCE = 0.1, seconds = nq_now() - relay->began;
  relay->runs_done++;
  if (!relay->caller->progress || seconds - relay->last_report < LONGEST_SILENCE) return;
  const nq_progress next = {sizeof next, .seconds_left = seconds / relay->runs_done};
  if (relay->runs_done < relay->runs) relay_progress(&next, relay);
}
