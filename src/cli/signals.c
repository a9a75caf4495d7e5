#include "cli/signals.h"

#include "cli/messages.h"
#include "util/bits.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static atomic_int signalled;
static atomic_bool at_once;

static void remember(int signal) {
  signalled = signal;
  if (at_once) _exit(EXIT_INCOMPLETE);
}

// A signal that was ignored when the program started stays ignored, because the parent chose that.
// A shell script does so for `nqueens &`.
void catch_stop_signals(void) {
  static const int signals[] = {SIGINT, SIGTERM, SIGUSR1};
  const struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < NQ_LENGTH(signals); i++) {
    struct sigaction inherited;
    sigaction(signals[i], NULL, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(signals[i], &action, NULL);
  }
}

void obey_stop_signals_at_once(void) {
  at_once = true;
  if (signalled) _exit(EXIT_INCOMPLETE);
}

void defer_stop_signals(void) { at_once = false; }

int stop_was_signalled(void *context) {
  (void)context;
  return signalled;
}
