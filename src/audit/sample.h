// Chooses the tasks that an audit recounts: a random draw, the disputed tasks, and one task of each
// machine that has not been audited.
#pragma once

#include "audit/draw.h"
#include "audit/scope.h"

typedef struct {
  uint64_t seed;
  nq_sample_kind kind;
  nq_task_list order;
  uint64_t compulsory; // this many tasks, from the first, ignore the time limit
  nq_task_set tasks;
  nq_task_set targeted; // the tasks that were chosen by machine or by dispute, and not drawn
} nq_sample;

// `sample` must be all zeros at first. Free it whatever the status.
nq_status nq_choose_sample(nq_sample *sample, const nq_scope *scope, uint64_t seed,
                           const nq_options *options);
void nq_sample_free(nq_sample *sample);
