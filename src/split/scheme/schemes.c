#include "split/scheme/schemes.h"

#include "core/board.h"
#include "split/scheme/tiling.h"
#include "util/bits.h"

// Larger tasks are more efficient. The sieve saves more if a task has more fixed row sets, and more
// moving row sets spread the cost of loading them. So each size below is as large as some limit
// allows, and its comment names that limit.

// ---- split-1 ----

// With 20 or 21 open rows, no task may be over a thousandth of the work. With 22, and from 25, a
// tile should fit in one window of the default memory. From 28, no task may take over an hour.
static nq_task_size task_size_1(const nq_tiling *tiling, const nq_layer *layer) {
  enum { FIRST = 19, LAST = 30 };
  static const int by_open_rows[][2] = {
      [19] = {16, 2}, [20] = {8, 2},  [21] = {16, 1}, [22] = {8, 2}, [23] = {16, 4}, [24] = {24, 4},
      [25] = {16, 8}, [26] = {8, 16}, [27] = {4, 16}, [28] = {4, 8}, [29] = {2, 4},  [30] = {2, 2}};
  const int *const sets = by_open_rows[NQ_MIN(NQ_MAX(nq_open_rows(tiling), FIRST), LAST)];
  nq_task_size size = {.even_rows = sets[0], .odd_rows = sets[1]};
  // A halved layer has the most column sets, so its tasks would otherwise be the longest.
  if (nq_is_halved(tiling, layer)) size.even_rows = NQ_MAX(size.even_rows / 2, 2);
  return size;
}

static nq_status open_1(nq_scheme *scheme) {
  return nq_tile_board(scheme, (nq_tiling_rules){.uses_symmetry = nq_board_is_empty(&scheme->board),
                                                 .task_size = task_size_1});
}

const nq_scheme_kind nq_split_1 = {
    .name = "split-1", .open = open_1, .first_colour_queens = nq_first_colour_queens};

// ---- split-2 ----

// A chain needs a whole necklace in each tile, which would leave smaller boards too few tasks.
enum { FIRST_IN_CHAINS = 22 };

// From this size, the large necklaces get the highest levels. Otherwise half of the work would lie
// in tiles of half the full length. Smaller boards need the short tasks that such tiles give, and
// would lose more from the extra ties.
enum { FIRST_WITH_LARGE_LEVELS_LAST = 26 };

// A tile is a necklace, which has up to n sets. N = 22 needs short tasks to keep hundreds of
// threads busy, and N = 30 needs them so that each takes only minutes. Cutting the odd column sets
// shortens a task without breaking a chain.
static nq_task_size chained_task_size(int n) {
  static const int odd_rows[] = {[22] = 4, [24] = 12, [26] = 16, [28] = 16, [30] = 16, [32] = 16};
  static const int odd_columns[] = {[28] = 2048, [30] = 512, [32] = 256};
  return (nq_task_size){n, odd_rows[n], odd_columns[n]};
}

// Each pair in the table is a number of even row sets and a number of odd ones, or the other way
// round on a board of odd size. The first number is meant for the fixed side, and from 25 open rows
// it gives about 28,000 fixed lists.
static nq_task_size task_size_2(const nq_tiling *tiling, const nq_layer *layer) {
  enum { FIRST = 23, LAST = 31 };
  static const int by_open_rows[][2] = {
      [23] = {24, 8}, [24] = {24, 8}, [25] = {24, 16}, [26] = {16, 16}, [27] = {16, 16},
      [28] = {8, 16}, [29] = {8, 16}, [30] = {4, 8},   [31] = {4, 8}};
  const int open_rows = nq_open_rows(tiling);
  if (tiling->listing == NQ_IN_CHAINS) return chained_task_size(open_rows);
  if (open_rows < FIRST) return task_size_1(tiling, layer);
  const int *const sets = by_open_rows[NQ_MIN(open_rows, LAST)];
  const int is_odd = tiling->lattice[0][0].n % 2;
  return (nq_task_size){.even_rows = sets[is_odd], .odd_rows = sets[!is_odd]};
}

static nq_tiling_rules rules_2(int n) {
  return (nq_tiling_rules){.uses_symmetry = true,
                           .chains = n >= FIRST_IN_CHAINS,
                           .large_levels_last = n >= FIRST_WITH_LARGE_LEVELS_LAST,
                           .task_size = task_size_2};
}

static nq_status open_2(nq_scheme *scheme) {
  return nq_tile_board(scheme, rules_2(scheme->board.n));
}

const nq_scheme_kind nq_split_2 = {
    .name = "split-2", .open = open_2, .first_colour_queens = nq_first_colour_queens};

// ---- split-3 ----

// The odd column sets are on the crowded colour's fixed side, so a task gets as many as one load
// should have. That makes the tasks longer, but they are shared among threads. On other boards, the
// tasks of split-2 already have that many.
static const int odd_columns_3[NQ_MAX_N + 1] = {[30] = 1500, [32] = 1024};

// On any other board the tasks are those of split-2. We keep that name there, so that older
// releases can take part in the count.
static bool differs_from_2(const nq_board *board) {
  return odd_columns_3[board->n] && nq_board_is_empty(board);
}

static nq_task_size task_size_3(const nq_tiling *tiling, const nq_layer *layer) {
  nq_task_size size = task_size_2(tiling, layer);
  size.odd_columns = odd_columns_3[tiling->lattice[0][0].n];
  return size;
}

static nq_status open_3(nq_scheme *scheme) {
  nq_tiling_rules rules = rules_2(scheme->board.n);
  if (differs_from_2(&scheme->board)) rules.task_size = task_size_3;
  return nq_tile_board(scheme, rules);
}

const nq_scheme_kind nq_split_3 = {.name = "split-3",
                                   .is_preferred = differs_from_2,
                                   .open = open_3,
                                   .first_colour_queens = nq_first_colour_queens};
