#include "symmetry/unique.h"

#include "core/board.h"
#include "core/known.h"
#include "core/note.h"
#include "symmetry/turns.h"

#include <assert.h>
#include <inttypes.h>
#include <omp.h>

// The turns are counted after the solutions, in a tiny share of their time. The caller's progress
// must never go back, so meanwhile its fraction stays at 1 and its seconds run on.
typedef struct {
  const nq_options *caller;
  int n;
  double began;
} sequel;

static void pass_progress_on(const nq_progress *of_turn, void *context) {
  const sequel *sequel = context;
  nq_progress progress = *of_turn;
  progress.fraction = 1;
  progress.seconds = omp_get_wtime() - sequel->began;
  sequel->caller->progress(&progress, sequel->caller->context);
}

static int pass_stop_on(void *context) {
  const nq_options *caller = ((const sequel *)context)->caller;
  return caller->stop(caller->context);
}

static nq_status count_turn(sequel *sequel, nq_turn turn, uint64_t known, uint64_t *fixed) {
  const nq_options *caller = sequel->caller;
  const nq_options options = {.threads = caller->threads,
                              .progress = caller->progress ? pass_progress_on : NULL,
                              .stop = caller->stop ? pass_stop_on : NULL,
                              .context = sequel};
  const nq_status status = nq_count_fixed(sequel->n, turn, &options, fixed);
  if (status != NQ_OK || *fixed == known) return status;
  return nq_note(caller, NQ_CHECK_FAILED,
                 "CHECK FAILED: N=%d counted %" PRIu64
                 " solutions fixed by a %s turn, but the known value is %" PRIu64,
                 sequel->n, *fixed, turn == NQ_HALF_TURN ? "half" : "quarter", known);
}

nq_status nq_count_classes(const nq_options *options, nq_result *result) {
  assert(nq_board_is_empty(&result->board));
  sequel sequel = {options, result->board.n, omp_get_wtime() - result->seconds};
  const nq_fixed known = nq_known_turns(sequel.n);
  nq_fixed fixed = {0};
  nq_status status = count_turn(&sequel, NQ_QUARTER_TURN, known.quarter_turn, &fixed.quarter_turn);
  if (status == NQ_OK)
    status = count_turn(&sequel, NQ_HALF_TURN, known.half_turn, &fixed.half_turn);
  result->seconds = omp_get_wtime() - sequel.began;
  result->count = nq_to_words(0);
  if (status != NQ_OK) return status;

  // The total has passed its own check, which is at least this one with the known turns.
  const nq_u128 sum = nq_burnside_sum(sequel.n, nq_from_words(result->all), fixed);
  assert(sum % 8 == 0);
  result->count = nq_to_words(sum / 8);
  result->half_turn = fixed.half_turn;
  result->quarter_turn = fixed.quarter_turn;
  return NQ_OK;
}

bool nq_is_first_of_class(int n, const int *columns) {
  enum { MIRROR = 1, FLIP = 2, TRANSPOSE = 4 };
  int rows[NQ_MAX_N];
  for (int row = 0; row < n; row++) rows[columns[row]] = row;
  for (int symmetry = 1; symmetry < 8; symmetry++) {
    const int *const source = symmetry & TRANSPOSE ? rows : columns;
    int difference = 0;
    for (int row = 0; row < n && !difference; row++) {
      const int column = source[symmetry & FLIP ? n - 1 - row : row];
      difference = (symmetry & MIRROR ? n - 1 - column : column) - columns[row];
    }
    if (difference < 0) return false;
  }
  return true;
}
