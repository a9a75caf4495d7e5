#include "split/scheme/schemes.h"

#include "core/board.h"
#include "split/scheme/tiling.h"
#include "util/bits.h"

// The sieve saves more with more even sets in a task, and more odd sets share the cost of loading
// those. Each size is therefore as large as some limit allowed. With 20 or 21 open rows, no task
// may be over a thousandth of the work. With 22, and from 25, a tile should fit in one window of
// the default memory. From 28, no task may take over an hour.
static nq_task_size task_size_1(const nq_tiling *tiling, const nq_layer *layer) {
  enum { FIRST = 19, LAST = 30 };
  static const nq_task_size by_open_rows[] = {
      [19] = {16, 2}, [20] = {8, 2},  [21] = {16, 1}, [22] = {8, 2}, [23] = {16, 4}, [24] = {24, 4},
      [25] = {16, 8}, [26] = {8, 16}, [27] = {4, 16}, [28] = {4, 8}, [29] = {2, 4},  [30] = {2, 2}};
  nq_task_size size = by_open_rows[NQ_MIN(NQ_MAX(nq_open_rows(tiling), FIRST), LAST)];
  // A halved layer has the most column sets, so its tasks would otherwise be the longest.
  if (nq_is_halved(tiling, layer)) size.even_sets = NQ_MAX(size.even_sets / 2, 2);
  return size;
}

static nq_status open_1(nq_scheme *scheme) {
  nq_tiling_rules rules = {.task_size = task_size_1};
  if (nq_board_is_empty(&scheme->board))
    rules.symmetry = nq_symmetry_of_empty_board(scheme->board.n);
  return nq_tile_board(scheme, rules);
}

const nq_scheme_kind nq_split_1 = {.name = "split-1", .open = open_1};
