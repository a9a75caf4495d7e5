#include "symmetry/unique.h"

#include "core/board.h"
#include "core/known.h"
#include "core/note.h"
#include "core/run/relay.h"
#include "core/system/clock.h"
#include "symmetry/turns.h"

#include <inttypes.h>

// These two reflections generate all 8 symmetries.
nq_status nq_check_symmetric(const nq_board *board, const nq_options *options) {
  const bool has_mirror = nq_board_is_own_image(board, NQ_MIRROR);
  if (has_mirror && nq_board_is_own_image(board, NQ_TRANSPOSE)) return NQ_OK;
  return nq_note(options, NQ_BAD_ARGUMENT,
                 "N=%d: unique solutions need a board with all 8 symmetries, and this one changes "
                 "when it is reflected %s",
                 board->n, has_mirror ? "in a long diagonal" : "from left to right");
}

static nq_status count_turn(nq_relay *relay, const nq_board *board, nq_turn turn, uint64_t *fixed) {
  const nq_options options = nq_relayed_options(relay);
  const nq_status status = nq_count_fixed(board, turn, &options, fixed);
  if (status != NQ_OK || !nq_board_is_empty(board)) return status;
  const nq_fixed published = nq_known_turns(board->n);
  const uint64_t known = turn == NQ_HALF_TURN ? published.half_turn : published.quarter_turn;
  if (*fixed == known) return NQ_OK;
  return nq_note(&options, NQ_CHECK_FAILED,
                 "CHECK FAILED: N=%d counted %" PRIu64
                 " solutions fixed by a %s turn, but the known value is %" PRIu64,
                 board->n, *fixed, turn == NQ_HALF_TURN ? "half" : "quarter", known);
}

nq_status nq_count_classes(const nq_options *options, nq_result *result) {
  // The turns are counted after the solutions, in a tiny share of their time.
  nq_relay relay = {options, nq_now() - result->seconds, .runs = 1, .runs_done = 1};
  const nq_board *board = &result->board;
  nq_fixed fixed = {0};
  nq_status status = count_turn(&relay, board, NQ_QUARTER_TURN, &fixed.quarter_turn);
  if (status == NQ_OK) status = count_turn(&relay, board, NQ_HALF_TURN, &fixed.half_turn);
  result->seconds = nq_now() - relay.began;
  result->count = nq_to_words(0);
  if (status != NQ_OK) return status;

  const nq_u128 sum = nq_burnside_sum(board->n, nq_from_words(result->all), fixed);
  if (sum % NQ_IMAGES)
    return nq_note(options, NQ_CHECK_FAILED,
                   "CHECK FAILED: N=%d: the solutions that the 8 symmetries fix add up to %s, "
                   "which is no multiple of 8",
                   board->n, NQ_DECIMAL(sum));
  result->count = nq_to_words(sum / NQ_IMAGES);
  result->half_turn = fixed.half_turn;
  result->quarter_turn = fixed.quarter_turn;
  return NQ_OK;
}

bool nq_is_first_of_class(int n, const int *columns) {
  int rows[NQ_MAX_N];
  for (int row = 0; row < n; row++) rows[columns[row]] = row;
  for (int symmetry = 1; symmetry < NQ_IMAGES; symmetry++) {
    const int *const source = symmetry & NQ_TRANSPOSE ? rows : columns;
    int difference = 0;
    for (int row = 0; row < n && !difference; row++) {
      const int column = source[symmetry & NQ_FLIP ? n - 1 - row : row];
      difference = (symmetry & NQ_MIRROR ? n - 1 - column : column) - columns[row];
    }
    if (difference < 0) return false;
  }
  return true;
}
