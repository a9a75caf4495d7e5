// The engine `vector`, which is the fastest backtracker. On an empty board its tasks are frames,
// which use all 8 symmetries. A nearly full board is one task, and any other board is divided into
// prefixes. The search itself is in kernel_pools.c.
//
// The other files of this folder are the rest of the backtracking code:
//
//   bitboard.c             the engine `bitboard`, the classic search with three masks
//   tight.h                the engine `tight`, which fills the tightest row or column first
//   naive.c                the engine `naive`, which is the reference for the tests
//   permutation.c          the engine `permutation`, which tries every order of the columns
//   textbook.h             offers those last two searches to the teaching program
//   frames.h               tasks that fix the queens on the four edges
//   prefix.h               tasks that fix the queens of the first rows
//   whole.h                a single task, for a nearly full board
//   pools.h                the memory of the search in kernel_pools.c
//   in_order.h             lists the solutions in lexicographic order
//   sweep.h                searches the last rows of such a list, in kernel_sweep.c
#include "backtrack/frames.h"
#include "backtrack/pools.h"
#include "backtrack/prefix.h"
#include "backtrack/tight.h"
#include "backtrack/whole.h"
#include "core/board.h"
#include "core/random.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <assert.h>
#include <stdlib.h>

// From this size a frame takes too long for one task, and is split on its first open row.
enum { SPLIT_FRAMES_FROM = 24 };

static uint64_t tasks_per_frame(int n) { return n >= SPLIT_FRAMES_FROM ? (uint64_t)n : 1; }

static nq_status open_frames(nq_scheme *scheme) {
  const int n = scheme->board.n;
  const size_t frames = nq_list_frames(n, NULL);
  scheme->tasks = frames * tasks_per_frame(n);
  scheme->bytes = (frames + 1) * sizeof(nq_frame); // N = 2 has none
  scheme->description = malloc(scheme->bytes);
  if (!scheme->description) return NQ_OUT_OF_MEMORY;
  nq_list_frames(n, scheme->description);
  return NQ_OK;
}

static const nq_scheme_kind frames_scheme = {
    .name = "frames-1", .covers = nq_board_is_empty, .open = open_frames};

static nq_scratch_need scratch(const nq_scheme *scheme) {
  const int open_rows = nq_popcount(nq_board_open_rows(&scheme->board));
  const size_t bytes = (size_t)NQ_MAX(open_rows, 1) * sizeof(nq_pool);
  return (nq_scratch_need){.least = bytes, .wanted = bytes};
}

// Sets the task's board, and returns what its count is multiplied by.
static unsigned task_board(const nq_scheme *scheme, uint64_t task, nq_board *board) {
  const nq_frame *frames = scheme->description;
  if (!frames) {
    *board = scheme->tasks == 1 ? scheme->board : nq_prefix_board(&scheme->board, task);
    return 1;
  }
  const int n = scheme->board.n;
  const nq_frame frame = frames[task / tasks_per_frame(n)];
  *board = nq_frame_board(n, frame);
  if (n >= SPLIT_FRAMES_FROM)
    nq_board_place(board, nq_lowest(nq_board_open_rows(board)), (int)(task % (uint64_t)n));
  return frame.orbit;
}

// In most prefixes the queens attack each other. This test finds that far sooner than
// nq_board_settle would.
static bool top_queens_clash(const nq_board *board) {
  uint32_t columns = 0, left = 0, right = 0;
  for (int row = 0; row < board->n; row++) {
    const uint32_t queen = board->allowed[row];
    if (queen & (queen - 1)) break;
    if (queen & (columns | left | right)) return true;
    columns |= queen;
    left = (left | queen) << 1;
    right = (right | queen) >> 1;
  }
  return false;
}

// The kernel needs three open rows or more. With two, we divide the first row's squares between two
// boards and search each, since settling then fills them.
static uint64_t search(nq_worker *worker, const nq_board *unsettled) {
  static nq_pool_search *const kernels[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_search_pools);
  nq_board board = *unsettled;
  if (top_queens_clash(&board) || !nq_board_settle(&board)) return 0;
  uint32_t rows = nq_board_open_rows(&board);
  if (!rows) return 1;
  if (nq_popcount(rows) == 2) {
    nq_board other = board;
    uint32_t *const squares = &board.allowed[nq_lowest(rows)];
    *squares &= *squares - 1;
    other.allowed[nq_lowest(rows)] ^= *squares;
    return search(worker, &board) + search(worker, &other);
  }

  assert((size_t)nq_popcount(rows) * sizeof(nq_pool) <= worker->scratch_bytes);
  nq_pool *const first = worker->scratch, *pool = first;
  for (; rows; pool++) {
    const int row = nq_lowest(rows);
    rows &= rows - 1;
    pool->count = 0;
    pool->allowed = board.allowed[row];
    pool->gap = rows ? nq_lowest(rows) - row : 0;
  }
  return kernels[worker->kernel](worker, first, pool - 1);
}

static nq_u128 count(nq_worker *worker, uint64_t task) {
  nq_board board;
  const unsigned weight = task_board(worker->scheme, task, &board);
  return (nq_u128)search(worker, &board) * weight;
}

// Knuth's estimate: we place random queens from the top until the rest is quick to search, and time
// that search. We judge "quick" by the number of nodes, and not of rows. On a crowded board, a few
// rows hold so few nodes that we would time mostly the cost of starting a search, and the estimate
// would then multiply that cost.
static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  enum { MOST_NODES = 1 << 23 };
  nq_cpu_timer timer = nq_start_cpu_timer();
  nq_board board;
  task_board(worker->scheme, task, &board);
  const double seconds_to_find = nq_cpu_seconds_since(timer);
  double choices = 1;
  while (nq_search_size(&board, NQ_TOP_DOWN, 1) > MOST_NODES) {
    nq_board_settle(&board);
    const int row = nq_lowest(nq_board_open_rows(&board));
    const int squares = nq_popcount(board.allowed[row]);
    const int choice = (int)nq_random_below(random, (uint64_t)squares);
    nq_board_place(&board, row, nq_nth_lowest(board.allowed[row], choice));
    choices *= squares;
  }
  timer = nq_start_cpu_timer();
  search(worker, &board);
  return (nq_times){.cpu_seconds = seconds_to_find + nq_cpu_seconds_since(timer) * choices};
}

const nq_engine nq_vector_engine = {
    .name = "vector",
    .summary = "backtracking in vector lanes, with all 8 symmetries",
    .has_kernels = true,
    .schemes =
        (const nq_scheme_kind *const[]){&frames_scheme, &nq_whole_scheme, &nq_prefix_scheme, NULL},
    .scratch = scratch,
    .count = count,
    .sample = sample,
};
