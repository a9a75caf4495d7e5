// The classic counter: the first rows are split across threads, and each thread backtracks with
// three masks, for the columns and the two kinds of diagonal that the queens above attack. Its
// time goes to mispredicted branches.
#include "backtrack/prefix.h"
#include "core/board.h"
#include "util/bits.h"

// The last UNPOLLED_ROWS rows take microseconds, so they are searched without polling for a stop.
// To estimate a task's time, we time a search of its last SAMPLED_ROWS rows.
enum { UNPOLLED_ROWS = 9, SAMPLED_ROWS = 13 };

static uint64_t finish(const uint32_t *row, const uint32_t *last_row, uint32_t columns,
                       uint32_t left, uint32_t right, uint32_t open) {
  if (row == last_row) return 1; // one column is free, so `open` is one square
  uint64_t solutions = 0;
  do {
    const uint32_t queen = open & -open;
    const uint32_t c = columns | queen, l = (left | queen) << 1, r = (right | queen) >> 1;
    const uint32_t open_below = row[1] & ~(c | l | r);
    if (open_below) solutions += finish(row + 1, last_row, c, l, r, open_below);
  } while (open &= open - 1);
  return solutions;
}

static uint64_t descend(nq_worker *worker, const uint32_t *row, const uint32_t *last_row,
                        uint32_t columns, uint32_t left, uint32_t right) {
  uint32_t open = *row & ~(columns | left | right);
  if (!open || nq_worker_step(worker)) return 0;
  if (last_row - row < UNPOLLED_ROWS) return finish(row, last_row, columns, left, right, open);
  uint64_t solutions = 0;
  for (; open; open &= open - 1) {
    const uint32_t queen = open & -open;
    solutions += descend(worker, row + 1, last_row, columns | queen, (left | queen) << 1,
                         (right | queen) >> 1);
  }
  return solutions;
}

static uint64_t search(nq_worker *worker, const nq_board *board) {
  return descend(worker, board->allowed, board->allowed + board->n - 1, 0, 0, 0);
}

// On a board that is its own mirror image, prefix i from the start and prefix i from the end have
// the same count. So only the first half of the prefixes are tasks. Each counts twice, except for a
// middle prefix that is its own image.
static nq_status open_scheme(nq_scheme *scheme) {
  const uint64_t prefixes = nq_prefix_count(&scheme->board);
  scheme->tasks = nq_board_is_own_image(&scheme->board, NQ_MIRROR) ? (prefixes + 1) / 2 : prefixes;
  return NQ_OK;
}

static const nq_scheme_kind mirrored_prefixes = {.name = "mirrored-prefix-1", .open = open_scheme};

static nq_u128 count(nq_worker *worker, uint64_t task) {
  const nq_scheme *scheme = worker->scheme;
  const uint64_t image = nq_prefix_count(&scheme->board) - 1 - task;
  const nq_board board = nq_prefix_board(&scheme->board, task);
  return (nq_u128)search(worker, &board) * (image >= scheme->tasks ? 2 : 1);
}

static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  return (nq_times){.cpu_seconds = nq_sample_search(worker, search,
                                                    nq_prefix_board(&worker->scheme->board, task),
                                                    SAMPLED_ROWS, random)};
}

const nq_engine nq_bitboard_engine = {
    .name = "bitboard",
    .summary = "the classic scalar backtracker, with the mirror",
    .schemes = (const nq_scheme_kind *const[]){&mirrored_prefixes, NULL},
    .count = count,
    .sample = sample,
};
