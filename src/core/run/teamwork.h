// How an engine divides a task into steps, so that several threads can work on it.
//
// A task is a series of stages. A stage begins with loads, which fill a block of memory called a
// store, and may run side by side. Then any threads count the stage's parts, which only read the
// store. The task's numerator is the sum of all the parts. A thread that works alone takes the same
// steps, with a store in its own scratch memory.
#pragma once

#include "core/run/worker.h"
#include "core/u128.h"

typedef struct {
  int loads, parts;
  bool has_next;
} nq_stage;

// In each function, `store` is NULL if the thread works alone.
typedef struct {
  // Gets the store ready for a stage, from 0.
  nq_stage (*open)(nq_worker *worker, nq_store *store, uint64_t task, int stage);
  void (*load)(nq_worker *worker, nq_store *store, int load);
  nq_u128 (*count)(nq_worker *worker, nq_store *store, int part);
} nq_teamwork;

// Takes all the task's steps on this thread, and returns its numerator.
nq_u128 nq_count_alone(const nq_teamwork *teamwork, nq_worker *worker, uint64_t task);
