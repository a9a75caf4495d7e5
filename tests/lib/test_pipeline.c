// The order of the steps of shared tasks, with threads played by a seeded shuffle.
#include "core/run/pipeline.h"
#include "support/support.h"

enum { TASKS = 40, STAGES = 3, MOST_THREADS = 9 };

static bool next_number(void *next, int store, uint64_t *task) {
  assert_true(*(uint64_t *)next <= TASKS);
  return (*task = (*(uint64_t *)next)++) < TASKS;
}

static int stages_in(uint64_t task) { return (int)(task % (STAGES + 1)); }

// Some tasks have only an empty stage, and some stages find their store loaded.
static nq_stage stage_of(uint64_t task, int stage) {
  return stage < stages_in(task)
             ? (nq_stage){(stage + (int)task) % 3, 1 + (int)task % 5, stage + 1 < stages_in(task)}
             : (nq_stage){0};
}

static void play(int threads, int stores, uint64_t *random) {
  uint64_t next = 0;
  nq_shared_task in_store[MOST_THREADS] = {0};
  nq_pipeline pipeline = {in_store, stores, next_number, .context = &next};
  nq_step held[MOST_THREADS];
  int holding = 0, ended = 0, stage[TASKS] = {0}, loaded[TASKS] = {0}, readers[MOST_THREADS] = {0};
  for (;;) {
    if (holding < threads && (!holding || nq_random(random) % 2)) {
      nq_step step = nq_pipeline_take(&pipeline);
      if (step.kind == NQ_ALL_DONE) break;
      assert_true(step.kind != NQ_WAIT || holding > 0);
      if (step.kind == NQ_WAIT) continue;
      if (step.kind == NQ_PART) {
        assert_int_equal(loaded[step.task], stage_of(step.task, stage[step.task]).loads);
        step.yield.numerator = (nq_u128)1 << (8 * stage[step.task] + step.index);
        readers[step.store]++;
      } else {
        assert_int_equal(readers[step.store], 0);
      }
      if (step.kind == NQ_OPEN) {
        step.stage = stage_of(step.task, stage[step.task] = step.index);
        loaded[step.task] = 0;
      }
      held[holding++] = step;
      continue;
    }
    nq_step *step = &held[nq_random_below(random, (uint64_t)holding)];
    loaded[step->task] += step->kind == NQ_LOAD;
    readers[step->store] -= step->kind == NQ_PART;
    nq_yield whole;
    if (nq_pipeline_finish(&pipeline, step, &whole)) {
      uint64_t each_part_once = 0;
      for (int i = 0; i < STAGES; i++)
        each_part_once |= (uint64_t)nq_low_bits(stage_of(step->task, i).parts) << 8 * i;
      assert_int_equal(whole.numerator, each_part_once);
      ended++;
    }
    *step = held[--holding];
  }
  assert_true(ended == TASKS && holding == 0);
}

static void each_part_runs_once_and_only_on_a_whole_load(void **state) {
  uint64_t random = 1;
  for (int threads = 1; threads <= MOST_THREADS; threads++)
    for (int stores = 1; stores <= threads; stores++) play(threads, stores, &random);
}

static void take_and_finish(nq_pipeline *pipeline, unsigned kind, uint64_t task) {
  nq_step step = nq_pipeline_take(pipeline);
  assert_int_equal(step.kind, kind);
  assert_int_equal(step.task, task);
  step.stage = (nq_stage){1, 2, .has_next = true};
  assert_false(nq_pipeline_finish(pipeline, &step, &(nq_yield){0}));
}

static void the_next_task_is_loaded_first_and_the_oldest_counted_first(void **state) {
  nq_shared_task in_store[2] = {0};
  nq_pipeline pipeline = {in_store, 2, next_number, .context = &(uint64_t){0}};
  for (uint64_t task = 0; task < 2; task++) {
    take_and_finish(&pipeline, NQ_OPEN, task);
    take_and_finish(&pipeline, NQ_LOAD, task);
  }
  take_and_finish(&pipeline, NQ_PART, 0);
  take_and_finish(&pipeline, NQ_PART, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_part_runs_once_and_only_on_a_whole_load),
      cmocka_unit_test(the_next_task_is_loaded_first_and_the_oldest_counted_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
