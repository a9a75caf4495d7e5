#include "core/run/deadline.h"

#include "core/system/clock.h"

static int must_stop(void *context) {
  nq_deadline *deadline = context;
  const nq_options *caller = deadline->caller;
  deadline->caller_has_stopped = caller->stop && caller->stop(caller->context);
  return deadline->caller_has_stopped || nq_now() > deadline->time;
}

static void pass_on_note(nq_status status, const char *text, void *context) {
  const nq_options *caller = ((const nq_deadline *)context)->caller;
  caller->note(status, text, caller->context);
}

nq_options nq_options_until(nq_deadline *deadline) {
  nq_options options = *deadline->caller;
  options.progress = NULL;
  options.stop = must_stop;
  if (options.note) options.note = pass_on_note;
  options.context = deadline;
  return options;
}
