// The list of engines, and the choice among them.
#include "backtrack/tight.h"
#include "core/board.h"
#include "core/plan.h"
#include "core/prefix.h"
#include "util/bits.h"

#include <math.h>
#include <string.h>

extern const nq_engine nq_split_engine, nq_vector_engine, nq_tight_engine, nq_bitboard_engine,
    nq_naive_engine, nq_permutation_engine;

const nq_engine *const nq_engines[] = {
    &nq_split_engine,
    &nq_vector_engine,
    &nq_tight_engine,
    &nq_bitboard_engine,
    &nq_naive_engine,
    &nq_permutation_engine,
    NULL,
};

const nq_engine *nq_engine_named(const char *name) {
  const nq_engine *const *engine = nq_engines;
  while (*engine && strcmp((*engine)->name, name) != 0) engine++;
  return *engine;
}

// The split engine's costs are seconds already.
static double split_seconds(const nq_board *board) {
  nq_plan plan = {.engine = &nq_split_engine, .board = *board, .threads = 1};
  const double seconds =
      nq_split_engine.plan(&plan) == NQ_OK ? nq_plan_total_cost(&plan) : INFINITY;
  nq_plan_close(&plan);
  return seconds;
}

// Modelled seconds, never timed ones: every shard of a saved count must choose alike.
const nq_engine *nq_engine_for(const nq_board *board) {
  enum { SPLIT_EMPTY_FROM = 14 };
  const double TIGHT_STEP = 80e-9, VECTOR_STEP = 1.2e-9, VECTOR_TASK = 250e-9, INSTANT = 5e-3;
  if (nq_board_is_empty(board))
    return board->n >= SPLIT_EMPTY_FROM ? &nq_split_engine : &nq_vector_engine;

  const double tight = TIGHT_STEP * (double)nq_search_size(board, NQ_TIGHTEST_FIRST);
  const double vector = VECTOR_STEP * (double)nq_search_size(board, NQ_TOP_DOWN) +
                        VECTOR_TASK * (double)nq_prefix_count(board);
  const double backtracking = NQ_MIN(tight, vector);
  if (backtracking > INSTANT && split_seconds(board) < backtracking) return &nq_split_engine;
  return tight < vector ? &nq_tight_engine : &nq_vector_engine;
}
