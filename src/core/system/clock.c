#include "core/system/clock.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double nq_now(void) { return seconds_on(CLOCK_MONOTONIC); }

double nq_thread_seconds(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
