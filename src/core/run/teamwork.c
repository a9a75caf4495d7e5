#include "core/run/teamwork.h"

nq_u128 nq_count_alone(const nq_teamwork *teamwork, nq_worker *worker, uint64_t task) {
  nq_u128 numerator = 0;
  nq_stage stage = {.has_next = true};
  for (int number = 0; stage.has_next && !nq_watch_has_ended(worker->watch); number++) {
    stage = teamwork->open(worker, NULL, task, number);
    for (int load = 0; load < stage.loads; load++) teamwork->load(worker, NULL, load);
    for (int part = 0; part < stage.parts && !nq_watch_has_ended(worker->watch); part++)
      numerator += teamwork->count(worker, NULL, part);
  }
  return numerator;
}
