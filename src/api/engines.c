#include "api/engines.h"

#include "backtrack/prefix.h"
#include "backtrack/tight.h"
#include "backtrack/whole.h"
#include "core/board.h"
#include "core/note.h"
#include "util/bits.h"

#include <assert.h>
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

static bool is_chosen(const nq_scheme_kind *kind, const char *name, const nq_board *board) {
  if (!nq_scheme_covers(kind, board)) return false;
  return name ? strcmp(kind->name, name) == 0 : !kind->is_preferred || kind->is_preferred(board);
}

const nq_scheme_kind *nq_scheme_kind_for(const nq_engine *engine, const char *name,
                                         const nq_board *board) {
  const nq_scheme_kind *const *kind = engine->schemes;
  while (*kind && !is_chosen(*kind, name, board)) kind++;
  return *kind;
}

// ---- The automatic choice ----

// The times of the backtracking engines' steps, in seconds on the same scale as the split's costs.
// A node of the tight search takes TIGHT_ROW for each open row, and setting up one of the vector
// engine's tasks takes VECTOR_TASK_ROW for each row of the board.
static const double TIGHT_ROW = 4.3e-9, VECTOR_STEP = 1.1e-9, VECTOR_TASK_ROW = 25e-9;

static double tight_step(const nq_board *board) {
  return TIGHT_ROW * nq_popcount(nq_board_open_rows(board));
}

static nq_choice quicker(nq_choice a, nq_choice b) { return b.seconds < a.seconds ? b : a; }

// The split engine's costs are seconds already.
static nq_choice price_split(const nq_board *board) {
  const nq_engine *split = &nq_split_engine;
  nq_plan plan;
  const nq_status status =
      nq_plan_open(&plan, split, nq_scheme_kind_for(split, NULL, board), board);
  const double seconds = status == NQ_OK ? nq_total_cost(&plan.costs) : INFINITY;
  nq_plan_close(&plan);
  return (nq_choice){split, seconds};
}

static nq_choice price_backtracking(const nq_board *board, int beams) {
  if (nq_is_nearly_full(board))
    return (nq_choice){&nq_vector_engine, VECTOR_STEP * nq_search_size(board, NQ_TOP_DOWN, beams)};
  const nq_choice tight = {&nq_tight_engine,
                           tight_step(board) * nq_search_size(board, NQ_TIGHTEST_FIRST, beams)};
  nq_choice vector = {&nq_vector_engine,
                      VECTOR_TASK_ROW * board->n * (double)nq_prefix_count(board)};
  if (tight.seconds <= vector.seconds) return tight;
  vector.seconds += VECTOR_STEP * nq_search_size(board, NQ_TOP_DOWN, beams);
  return quicker(tight, vector);
}

// On empty boards the quickest engine is known from measurements, so the time need only be rough.
// It is the time of N=14, multiplied by five for each further row.
static nq_choice choose_for_empty(int n) {
  enum { SPLIT_FROM = 14 };
  return (nq_choice){n < SPLIT_FROM ? &nq_vector_engine : &nq_split_engine,
                     5e-3 * pow(5, n - SPLIT_FROM)};
}

nq_choice nq_choose_engine(const nq_board *board) {
  enum { MOST_BEAMS = 64 };
  const double INSTANT = 5e-3, SHARE_FOR_CHOOSING = 0.02;
  if (nq_board_is_empty(board)) return choose_for_empty(board->n);
  const nq_choice rough = price_backtracking(board, 1);
  if (rough.seconds < INSTANT) return rough;

  // The longer the count will take, the more time is spent on pricing the backtracking engines.
  const nq_choice split = price_split(board);
  const double beam_seconds = 2 * tight_step(board) * NQ_BEAM * board->n;
  const double beams = SHARE_FOR_CHOOSING * quicker(rough, split).seconds / beam_seconds;
  return quicker(beams < 2 ? rough : price_backtracking(board, (int)fmin(beams, MOST_BEAMS)),
                 split);
}

// ---- Plans ----

bool nq_is_automatic(const char *name) { return !name || strcmp(name, "auto") == 0; }

// A scheme that is asked for may overrule the automatic choice of an engine.
static const nq_engine *engine_with(const char *scheme, const nq_board *board,
                                    const nq_engine *best) {
  if (nq_scheme_kind_for(best, scheme, board)) return best;
  for (const nq_engine *const *engine = nq_engines; *engine; engine++)
    if (nq_scheme_kind_for(*engine, scheme, board)) return *engine;
  return best;
}

nq_status nq_plan_choose(nq_plan *plan, const nq_board *board, const nq_options *options) {
  *plan = (nq_plan){0};
  if (!nq_board_is_valid(board)) return NQ_BAD_ARGUMENT;
  const char *name = options->engine;
  if (nq_is_automatic(name) && nq_names_gpu(options->kernel)) name = nq_split_engine.name;
  const bool automatic = nq_is_automatic(name);
  const char *scheme = nq_is_automatic(options->scheme) ? NULL : options->scheme;
  const nq_choice choice = automatic ? nq_choose_engine(board) : (nq_choice){0};
  const nq_engine *engine =
      automatic ? engine_with(scheme, board, choice.engine) : nq_engine_named(name);
  if (!engine) return NQ_UNKNOWN_ENGINE;
  nq_status status = nq_check_engine_suits(engine, options);
  if (status != NQ_OK) return status;
  const nq_scheme_kind *kind = nq_scheme_kind_for(engine, scheme, board);
  if (kind) {
    status = nq_plan_open(plan, engine, kind, board);
    plan->seconds = choice.seconds;
    return status;
  }
  assert(scheme); // every engine has a scheme for every board
  return nq_note(options, NQ_UNKNOWN_SCHEME, "%s has no scheme '%s' for this board",
                 automatic ? "nqueens " NQ_VERSION : engine->name, scheme);
}

nq_status nq_plan_for(nq_plan *plan, const nq_board *board, const nq_options *options) {
  const nq_status status = nq_plan_choose(plan, board, options);
  return status == NQ_OK ? nq_plan_equip(plan, options) : status;
}
