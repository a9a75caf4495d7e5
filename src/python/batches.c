// This folder holds the Python package, in nqueens/, and the C functions that only the package
// needs. This file lists solutions, draws.c draws them at random, brief_calls.c counts small boards
// without a new thread, and notation.c reads squares and boards.
//
// nq_list pushes solutions to a callback, but a Python iterator pulls them, and a call back into
// Python costs more than finding a solution. So each call here returns a batch, and the next call
// continues after the batch's last solution. Nothing is kept between calls, so an iterator survives
// a fork.
#include "api/list_solutions.h"
#include "api/structs.h"
#include "core/run/deadline.h"
#include "core/system/clock.h"

#include <assert.h>
#include <math.h>

// Writes up to `*count` solutions that come after `last`, as a byte for each row, and sets `*count`
// to how many it wrote. The status is NQ_STOPPED if more may follow. Unless options.stop is set, it
// returns within a moment even if it has found none, so that Python can hear of Ctrl-C.
NQ_API nq_status nq_python_list_batch(const nq_board *board, const nq_options *options,
                                      const uint8_t *last, uint8_t *solutions, int *count);

static const double LONGEST_WAIT = 0.04; // for more solutions, once there is one to give

typedef struct {
  int n, count, room;
  uint8_t *end;
  nq_deadline deadline;
} batch;

static int add_solution(const int *columns, void *context) {
  batch *batch = context;
  if (!batch->count) batch->deadline.time = fmin(batch->deadline.time, nq_now() + LONGEST_WAIT);
  uint8_t *const solution = batch->end;
  for (int row = 0, n = batch->n; row < n; row++) solution[row] = (uint8_t)columns[row];
  batch->end += batch->n;
  return ++batch->count == batch->room;
}

nq_status nq_python_list_batch(const nq_board *board, const nq_options *options,
                               const uint8_t *last, uint8_t *solutions, int *count) {
  assert(*count > 0);
  nq_options caller;
  nq_status status = nq_options_copy(&caller, options);
  const double time = caller.stop ? INFINITY : nq_now() + LONGEST_WAIT;
  batch batch = {.n = board->n, .room = *count, .deadline = {.caller = &caller, .time = time}};
  batch.end = solutions;
  const nq_options timed = nq_options_until(&batch.deadline);
  if (status == NQ_OK) status = nq_list_after(board, last, &timed, add_solution, &batch);
  *count = batch.count;
  return status;
}
