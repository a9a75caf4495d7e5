// The teams of the Python package's library, which libnqueens does not hold.
#include "support/support.h"

#include "core/system/plain_team.c" // NOLINT(bugprone-suspicious-include)

#include <errno.h>
#include <stdatomic.h>

enum { HUNG_AFTER_SECONDS = 60, ASKED = 9 };

static int threads_to_spare;

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *context) {
  if (!threads_to_spare) return EAGAIN;
  threads_to_spare--;
  return __real_pthread_create(thread, attributes, start, context);
}

typedef struct {
  atomic_int arrived;
  int told[ASKED];
} meeting;

static void wait_for_all(void *context, int thread, int threads) {
  meeting *meeting = context;
  meeting->arrived++;
  while (meeting->arrived < threads) sched_yield();
  meeting->told[thread] = threads;
}

static void assert_team_has(int threads) {
  meeting meeting = {0};
  nq_lead_team(wait_for_all, &meeting, ASKED);
  assert_int_equal(meeting.arrived, threads);
  for (int i = 0; i < threads; i++) assert_int_equal(meeting.told[i], threads);
}

static void members_meet_and_know_their_true_number(void **state) {
  for (int spare = 0; spare <= ASKED; spare++) {
    threads_to_spare = spare;
    assert_team_has(NQ_MIN(spare + 1, ASKED));
  }
}

static void a_valid_thread_limit_caps_the_team(void **state) {
  threads_to_spare = 2 * ASKED;
  setenv("OMP_THREAD_LIMIT", "2", true);
  assert_team_has(2);
  setenv("OMP_THREAD_LIMIT", "-2", true);
  assert_team_has(ASKED);
}

static void the_processors_are_those_of_the_affinity(void **state) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
  assert_int_equal(nq_team_processors(), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(members_meet_and_know_their_true_number),
      cmocka_unit_test(a_valid_thread_limit_caps_the_team),
      cmocka_unit_test(the_processors_are_those_of_the_affinity),
  };
  unsetenv("OMP_THREAD_LIMIT");
  alarm(HUNG_AFTER_SECONDS);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
