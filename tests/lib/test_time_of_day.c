// Each look at the time of day finds it an hour earlier, by whichever call. omp_get_wtime is one of
// them in LLVM's runtime.
#include "support/saving.h"
#include "support/support.h"

#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static time_t step_back(void) {
  static _Atomic time_t now = 1800000000;
  return atomic_fetch_sub(&now, 3600);
}

time_t __wrap_time(time_t *now) { return now ? *now = step_back() : step_back(); }

double __wrap_omp_get_wtime(void) { return (double)step_back(); }

int __wrap_gettimeofday(struct timeval *now, void *zone) {
  *now = (struct timeval){.tv_sec = step_back()};
  return 0;
}

extern __typeof__(clock_gettime) __real_clock_gettime;
int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
  if (clock != CLOCK_REALTIME) return __real_clock_gettime(clock, now);
  *now = (struct timespec){.tv_sec = step_back()};
  return 0;
}

static atomic_int syncs;
int __wrap_fdatasync(int file) {
  syncs++;
  return 0;
}

// The first sync is of the header, and the second comes only once time has passed.
static int stop_after_a_sync(void *context) { return syncs >= 2; }

static void saving_and_stopping_go_on(void **state) {
  const char *const here = ".";
  const nq_options options = {sizeof options, .engine = "vector", .threads = 1,
                              .stop = stop_after_a_sync, .save = here};
  const nq_board board = empty_board(20);
  alarm(120); // the whole count would take far longer
  assert_int_equal(nq_count(&board, &options, &(nq_result)NQ_RESULT_INIT), NQ_STOPPED);
  nq_summary summary = NQ_SUMMARY_INIT;
  assert_int_equal(nq_summarize(&here, 1, NULL, &summary, NULL), NQ_OK);
  assert_in_range(summary.tasks_done, 1, summary.tasks - 1);
  assert_int_equal(summary.damaged_lines, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {test_in_new_folder(saving_and_stopping_go_on)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
