// How an engine lets several threads work on one task.
//
// A task is a series of stages. In each, some loads are made in a store, side by side, and then any
// threads count the stage's parts, which only read the store. The task's numerator is the sum of
// all the parts.
#pragma once

#include "core/run/worker.h"
#include "core/u128.h"

typedef struct {
  int loads, parts;
} nq_stage;

typedef struct {
  // Gets the store ready for a stage, from 0. The one after the last has no loads and no parts.
  nq_stage (*open)(const nq_worker *worker, nq_store *store, uint64_t task, int stage);
  void (*load)(nq_worker *worker, nq_store *store, int load);
  nq_u128 (*count)(nq_worker *worker, const nq_store *store, int part);
} nq_teamwork;
