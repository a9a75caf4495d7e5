#include "cli/bench/piece.h"

#include "api/engines.h"
#include "split/scheme/tiling.h"
#include "util/bits.h"

#include <assert.h>

static nq_sets narrowed(nq_sets sets, set_range range) {
  assert(range.first >= 0 && range.count > 0 && range.first + range.count <= sets.count);
  return (nq_sets){sets.set + range.first, range.count};
}

// Replaces the tiling with one whose only task is the piece, so that the engine counts the piece as
// it would any task.
static void keep_only(nq_tiling *tiling, const piece *piece) {
  assert(piece->tile < tiling->tiles);
  nq_tile tile = tiling->tile[piece->tile];
  tile.rows[NQ_EVEN] = narrowed(tile.rows[NQ_EVEN], piece->a);
  tile.rows[NQ_ODD] = narrowed(tile.rows[NQ_ODD], piece->b);
  tile.columns[NQ_EVEN] = narrowed(tile.columns[NQ_EVEN], piece->c);
  tile.columns[NQ_ODD] = narrowed(tile.columns[NQ_ODD], piece->d);
  tile.first_task = 0;
  tiling->tile[0] = tile;
  tiling->tile[1] = (nq_tile){.first_task = 1};
  tiling->tiles = 1;
}

nq_status open_piece(nq_plan *plan, const piece *piece, const nq_options *options) {
  nq_board board;
  nq_board_init(&board, piece->n);
  nq_options alone = *options;
  alone.engine = "split";
  alone.scheme = "split-2";
  alone.threads = 1;
  alone.memory_bytes = UINT64_MAX;
  const nq_status status = nq_plan_for(plan, &board, &alone);
  if (status != NQ_OK) return status;
  const size_t wanted = plan->engine->scratch(&plan->scheme).wanted;
  plan->memory = (nq_allotment){.scratch_bytes = NQ_MIN(wanted, MOST_PIECE_BYTES)};
  keep_only(plan->scheme.description, piece);
  return NQ_OK;
}
