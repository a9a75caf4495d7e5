// Exactly uniform random solutions, from a finished count. docs/random.md has the proof.
//
// Think of a count whose numerators add up to T as a lottery with the tickets 0 to T - 1. They are
// dealt in order, and each task gets as many as its numerator. A task deals its tickets to its
// parts in the same way, down to single solutions. So a solution holds as many tickets as the
// weight that the scheme gives it. A draw picks a random ticket and a random symmetry of the board,
// and the symmetry evens out those weights.
//
// Only the tasks that hold a drawn ticket are counted again, and that is where the time goes.
//
//   tickets.h    deals tickets to the parts of a whole
//   cells.h      deals the tickets of a task of the split to its cells
//   subtotals.h  counts the parts of such a task, in the split's windows
//   ways.h       deals the tickets of a cell, or of a task that is a board, to solutions
#pragma once

#include "core/run/plan.h"

typedef struct {
  const nq_plan *plan;        // with its kernel, threads and memory chosen
  const nq_scheme_kind *kind; // of the plan's scheme
  const nq_u128 *numerators;  // by task; not all zero
} nq_counted;

// True if the scheme's tasks are boards, or are tasks of the split. No others can be drawn from.
bool nq_can_draw_from(const nq_engine *engine, const nq_scheme_kind *kind);

// The memory that nq_draw_from needs besides the plan's, apart from a few words for each task.
uint64_t nq_bytes_of_draws(int n, uint64_t draws);

// As nq_list_random. Of the options, only the callbacks are read.
nq_status nq_draw_from(nq_counted count, uint64_t draws, uint64_t seed, const nq_options *options,
                       nq_visitor *visit, void *context);
