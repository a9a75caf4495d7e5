// nq_list_random: count the board task by task, and draw from that count.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/saved.h"
#include "api/seed.h"
#include "api/structs.h"
#include "core/board.h"
#include "core/note.h"
#include "core/system/clock.h"
#include "draw/draw.h"
#include "split/split.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdlib.h>

static nq_status check_request(const nq_board *board, uint64_t draws, const nq_options *options) {
  if (draws < 1 || draws > NQ_MAX_DRAWS)
    return nq_note(options, NQ_BAD_ARGUMENT, "draws must be from 1 to %d, not %" PRIu64,
                   NQ_MAX_DRAWS, draws);
  if (options->unique)
    return nq_note(options, NQ_BAD_ARGUMENT, "draws are from all the solutions; leave out unique");
  if (options->shards || options->prepare)
    return nq_note(options, NQ_BAD_ARGUMENT, "draws need a whole count; leave out %s",
                   options->shards ? "the shards" : "prepare");
  return nq_check_board(board, options);
}

// ---- The count ----

// A GPU has only the split engine. So that a seed gives the same draws there, the split is also the
// default on every board that it counts in an instant, even if some other engine would be quicker.
static void default_to_split(nq_options *options, const nq_board *board) {
  enum { MOST_ROWS_IN_AN_INSTANT = 16 };
  nq_board settled = *board;
  if (nq_is_automatic(options->engine) && nq_is_automatic(options->scheme) &&
      nq_board_settle(&settled) &&
      nq_popcount(nq_board_open_rows(&settled)) <= MOST_ROWS_IN_AN_INSTANT)
    options->engine = nq_split_engine.name;
}

static const nq_scheme_kind *kind_of(const nq_result *result) {
  return nq_scheme_kind_for(nq_engine_named(result->engine), result->scheme, &result->board);
}

// A double check keeps no numerators, and some schemes' tasks cannot be drawn from. The default
// engine then counts the board again, and must get the same total.
static nq_status count_again(const nq_board *board, nq_options options, nq_result *result,
                             nq_u128 **numerators) {
  const nq_result first = *result;
  options.engine = options.scheme = options.save = NULL;
  options.double_check = false;
  default_to_split(&options, board);
  free(*numerators);
  const nq_status status = nq_count_by_task(board, &options, result, numerators);
  result->is_counted_two_ways = first.is_counted_two_ways;
  const nq_u128 before = nq_from_words(first.all), now = nq_from_words(result->all);
  if (status != NQ_OK || now == before) return status;
  result->count = result->all = nq_to_words(0);
  return nq_note(&options, NQ_CHECK_FAILED, "MISMATCH: N=%d: %s counted %s, but %s counted %s",
                 board->n, first.engine, NQ_DECIMAL(before), result->engine, NQ_DECIMAL(now));
}

static nq_status count(const nq_board *board, nq_options options, nq_result *result,
                       nq_u128 **numerators) {
  nq_status status = NQ_OK;
  if (!options.double_check) { // a double check chooses its own engines
    if (options.save) status = nq_follow_journal(&options, board);
    default_to_split(&options, board);
  }
  if (status == NQ_OK) status = nq_count_by_task(board, &options, result, numerators);
  if (status != NQ_OK || !nq_from_words(result->all)) return status;
  return *numerators && nq_can_draw_from(nq_engine_named(result->engine), kind_of(result))
             ? NQ_OK
             : count_again(board, options, result, numerators);
}

// ---- The draws ----

typedef struct {
  uint64_t draws;
  nq_visitor *visit;
  void *context;
} request;

static nq_status choose_seed(const nq_options *options, uint64_t *seed) {
  if (options->seed) {
    *seed = *options->seed;
    return NQ_OK;
  }
  const nq_status status = nq_pick_seed(seed, options);
  return status == NQ_OK ? nq_note(options, NQ_OK, "drawing with seed %" PRIu64, *seed) : status;
}

// The draws make their own plan, because a saved count that was already finished was never given
// threads or memory.
static nq_status draw(request request, const nq_u128 numerators[], nq_options options,
                      nq_result *result) {
  options.engine = result->engine;
  options.scheme = result->scheme;
  nq_plan plan;
  uint64_t seed;
  nq_status status = nq_plan_for(&plan, &result->board, &options);
  result->memory_bytes = nq_plan_memory(&plan);
  if (status == NQ_OK) status = choose_seed(&options, &seed);
  if (status == NQ_OK)
    status = nq_draw_from((nq_counted){&plan, kind_of(result), numerators}, request.draws, seed,
                          &options, request.visit, request.context);
  nq_plan_close(&plan);
  return status;
}

// The draws' memory is taken off the cap before the count, so that a cap which is too low fails at
// once. At least one byte of the cap is left, since a cap of zero would mean the default.
static nq_status count_and_draw(const nq_board *board, request request, nq_options options,
                                nq_result *result) {
  const double began = nq_now();
  const uint64_t bytes = nq_bytes_of_draws(board->n, request.draws);
  if (options.memory_bytes) options.memory_bytes -= NQ_MIN(bytes, options.memory_bytes - 1);
  nq_u128 *numerators = NULL;
  nq_status status = count(board, options, result, &numerators);
  if (status == NQ_OK)
    status = nq_from_words(result->all)
                 ? draw(request, numerators, options, result)
                 : nq_note(&options, NQ_OK, "this board has no solution to draw");
  free(numerators);
  result->memory_bytes += bytes;
  result->seconds = nq_now() - began;
  return status;
}

nq_status nq_list_random(const nq_board *board, uint64_t draws, const nq_options *options,
                         nq_visitor *visit, void *context, nq_result *result) {
  if (!visit || (result && !NQ_REACHES(result, memory_bytes))) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_result found = NQ_RESULT_INIT;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = check_request(board, draws, &imported);
  if (status == NQ_OK)
    status = count_and_draw(board, (request){draws, visit, context}, imported, &found);
  if (result) nq_export(result, &found, sizeof found);
  return status;
}
