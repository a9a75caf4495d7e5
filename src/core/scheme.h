// This folder holds what every engine builds on. It knows of no particular engine.
//
//   board     makes boards, and answers questions about them
//   scheme    says how a board is divided into tasks
//   total     turns the sum of the tasks into a checked total
//   known     holds the published counts
//   burnside  relates the unique solutions to the symmetric ones
//   kernel    chooses an instruction set for this CPU
//   watch     stops a count, and paces its callbacks
//   note      sends remarks and the causes of failures to the caller
//   u128      handles 128-bit numbers
//   random    gives seeded random numbers
//   run/      plans a count, and hands its tasks to threads: see runner.h
//   gpu/      talks to OpenCL: see gpu.h
//   system/   has threads, clocks and the process's limits: see resources.h
//
// A scheme divides a board's count into numbered tasks. It knows nothing of threads, memory or
// kernels. Journals name their scheme, so under one name the tasks and their counts depend on the
// board alone, for good.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const char *name;
  nq_board board;
  uint64_t tasks;
  unsigned denominator; // tasks give numerators, and only the whole total is divided
  void *description;    // what an engine needs to find a task: one allocation from malloc, or NULL
  size_t bytes;         // of the description
} nq_scheme;

typedef struct {
  const char *name;

  // Whether it can divide this board. NULL: it can divide any.
  bool (*covers)(const nq_board *board);

  // Whether it may be the default for a board that it covers. NULL: it may.
  bool (*is_preferred)(const nq_board *board);

  // Fills in the rest of a scheme that already has its name, its board and a denominator of 1.
  nq_status (*open)(nq_scheme *scheme);

  // How many queens, placed ones included, stand on the colour of the top left square in each of
  // the task's solutions. It sets `is_divided` if the numerator is divided equally between that
  // number and n less that number. NULL: the tasks do not keep the colours apart.
  int (*first_colour_queens)(const nq_scheme *scheme, uint64_t task, bool *is_divided);

  // A board whose solutions are just those that the task counts, each of them once. NULL: the tasks
  // are not boards.
  nq_board (*task_board)(const nq_scheme *scheme, uint64_t task);
} nq_scheme_kind;

bool nq_scheme_covers(const nq_scheme_kind *kind, const nq_board *board);

// The kind must cover the board. Close the scheme whatever the status.
nq_status nq_scheme_open(nq_scheme *scheme, const nq_scheme_kind *kind, const nq_board *board);
void nq_scheme_close(nq_scheme *scheme);
