#include "cli/signals.h"

#include "util/bits.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int signalled;

static void remember(int signal) { signalled = signal; }

void catch_stop_signals(void) {
  static const int signals[] = {SIGINT, SIGTERM, SIGUSR1};
  const struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < NQ_LENGTH(signals); i++) sigaction(signals[i], &action, NULL);
}

int stop_was_signalled(void *context) {
  (void)context;
  return signalled;
}
