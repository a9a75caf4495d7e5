// The order in which threads get their tasks.
#include "core/run/scheduler.h"
#include "support/support.h"

enum { GROUPS = 12, TASKS = GROUPS * GROUPS, MOST_THREADS = 200 };

// Group g begins at task g * g.
static nq_costs growing_groups(void) {
  static nq_group groups[GROUPS];
  for (uint64_t group = 0; group < GROUPS; group++) groups[group] = (nq_group){group * group, 1};
  return (nq_costs){TASKS, GROUPS, groups};
}

static int group_of(uint64_t task) {
  int group = 0;
  while ((group + 1) * (group + 1) <= (int)task) group++;
  return group;
}

// Threads ask in a random order. Returns how often one moved to another group.
static int hand_out_all(nq_costs costs, int threads, uint64_t *random) {
  nq_scheduler *scheduler = nq_scheduler_new(&costs, threads);
  bool taken[TASKS] = {false};
  int group[MOST_THREADS] = {0}, moves = 0;
  uint64_t task;
  for (int i = 0; i < TASKS; i++) {
    const int thread = (int)nq_random_below(random, (uint64_t)threads);
    assert_true(nq_scheduler_next(scheduler, thread, &task));
    assert_true(task < TASKS && !taken[task]);
    taken[task] = true;
    moves += group[thread] != group_of(task) + 1;
    group[thread] = group_of(task) + 1;
  }
  for (int thread = 0; thread < threads; thread++)
    assert_false(nq_scheduler_next(scheduler, thread, &task));
  nq_scheduler_free(scheduler);
  return moves;
}

static void every_task_is_handed_out_once_and_no_thread_idles(void **state) {
  uint64_t random = 1;
  for (int threads = 1; threads <= MOST_THREADS; threads++) {
    hand_out_all(nq_equal_costs(TASKS), threads, &random);
    hand_out_all(growing_groups(), threads, &random);
  }
}

static void threads_keep_to_a_group(void **state) {
  uint64_t random = 2;
  assert_int_equal(hand_out_all(growing_groups(), 1, &random), GROUPS);
  assert_in_range(hand_out_all(growing_groups(), 3, &random), GROUPS, GROUPS + 6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_task_is_handed_out_once_and_no_thread_idles),
      cmocka_unit_test(threads_keep_to_a_group),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
