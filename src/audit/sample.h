// The tasks that an audit recounts: a random draw, the disputed ones, and one of each machine.
#pragma once

#include "audit/draw.h"
#include "audit/scope.h"

typedef struct {
  uint64_t seed;
  nq_sample_kind kind;
  nq_task_list order;
  uint64_t compulsory; // this many of the first are recounted whatever the time
  nq_task_set tasks;
  nq_task_set targeted; // those that are there for a reason, whatever the kind
} nq_sample;

// It must be all zeros at first. Free it whatever the status.
nq_status nq_choose_sample(nq_sample *sample, const nq_scope *scope, uint64_t seed,
                           const nq_options *options);
void nq_sample_free(nq_sample *sample);
