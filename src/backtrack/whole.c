#include "backtrack/whole.h"

#include "core/board.h"
#include "util/bits.h"

enum { MOST_OPEN_ROWS = 14 };

static bool has_few_open_rows(const nq_board *board) {
  return nq_popcount(nq_board_open_rows(board)) <= MOST_OPEN_ROWS;
}

// A board of up to MOST_OPEN_ROWS rows has few open rows even when it is empty, so it is not called
// nearly full. It has few prefixes in any case.
bool nq_is_nearly_full(const nq_board *board) {
  return board->n > MOST_OPEN_ROWS && has_few_open_rows(board);
}

static nq_status open_whole(nq_scheme *scheme) {
  scheme->tasks = 1;
  return NQ_OK;
}

static nq_board task_board(const nq_scheme *scheme, uint64_t task) {
  (void)task;
  return scheme->board;
}

const nq_scheme_kind nq_whole_scheme = {.name = "whole-1",
                                        .covers = has_few_open_rows,
                                        .is_preferred = nq_is_nearly_full,
                                        .open = open_whole,
                                        .task_board = task_board};
