#include "core/run/pipeline.h"

#include <assert.h>

static int steps_before_parts(const nq_shared_task *task) { return 1 + task->stage.loads; }

static int steps_in_stage(const nq_shared_task *task) {
  return steps_before_parts(task) + task->stage.parts;
}

static bool can_prepare(const nq_shared_task *task) {
  return !task->taken || (task->finished && task->taken < steps_before_parts(task));
}

static bool has_part_ready(const nq_shared_task *task) {
  return task->finished >= steps_before_parts(task) && task->taken < steps_in_stage(task);
}

static nq_shared_task *oldest(const nq_pipeline *pipeline, bool (*suits)(const nq_shared_task *)) {
  nq_shared_task *found = NULL;
  for (nq_shared_task *task = pipeline->in_store; task < pipeline->in_store + pipeline->stores;
       task++)
    if (task->is_busy && (!suits || suits(task)) && (!found || task->age_rank < found->age_rank))
      found = task;
  return found;
}

static nq_shared_task *begin_task(nq_pipeline *pipeline) {
  for (int store = 0; store < pipeline->stores && !pipeline->has_run_out; store++) {
    nq_shared_task *task = &pipeline->in_store[store];
    if (task->is_busy) continue;
    *task = (nq_shared_task){.age_rank = pipeline->tasks_begun++};
    task->is_busy = pipeline->next_task(pipeline->context, store, &task->task);
    if (task->is_busy) return task;
    pipeline->has_run_out = true;
  }
  return NULL;
}

nq_step nq_pipeline_take(nq_pipeline *pipeline) {
  nq_shared_task *task = oldest(pipeline, can_prepare);
  if (!task) task = begin_task(pipeline);
  if (!task) task = oldest(pipeline, has_part_ready);
  if (!task) return (nq_step){.kind = oldest(pipeline, NULL) ? NQ_WAIT : NQ_ALL_DONE};

  nq_step step = {NQ_OPEN, (int)(task - pipeline->in_store), task->task,
                  .index = task->stage_number};
  const int taken = task->taken++;
  if (taken >= steps_before_parts(task)) {
    step.kind = NQ_PART;
    step.index = taken - steps_before_parts(task);
  } else if (taken) {
    step.kind = NQ_LOAD;
    step.index = taken - 1;
  }
  return step;
}

bool nq_pipeline_finish(nq_pipeline *pipeline, const nq_step *step, nq_yield *whole) {
  nq_shared_task *task = &pipeline->in_store[step->store];
  assert(task->is_busy && task->task == step->task && task->finished < task->taken);
  if (step->kind == NQ_OPEN) task->stage = step->stage;
  task->yield.numerator += step->yield.numerator;
  task->yield.seconds += step->yield.seconds;
  nq_add_times(&task->yield.times, step->yield.times, 1);
  if (++task->finished < steps_in_stage(task)) return false;
  task->stage_number++;
  task->taken = task->finished = 0;
  task->is_busy = task->stage.has_next;
  *whole = task->yield;
  return !task->is_busy;
}
