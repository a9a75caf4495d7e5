#include "draw/cells.h"

#include "core/board.h"
#include "draw/subtotals.h"
#include "draw/ways.h"
#include "split/spot_check.h"
#include "util/bits.h"

#include <stdlib.h>

typedef struct {
  nq_worker *worker;
  nq_board board; // with its forced queens placed
} finder;

// ---- One cell ----

// The board with only the squares that the cell's solutions can use. A forced queen keeps its
// square.
static nq_board board_of_cell(nq_board board, uint32_t first_rows, uint32_t first_columns) {
  const uint32_t EVEN_COLUMNS = 0x55555555;
  for (uint32_t open = nq_board_open_rows(&board); open; open &= open - 1) {
    const int row = nq_lowest(open);
    const uint32_t first_colour = EVEN_COLUMNS << row % 2;
    board.allowed[row] &=
        first_rows >> row & 1 ? first_colour & first_columns : ~first_colour & ~first_columns;
  }
  return board;
}

// Each way to fill the first colour makes a solution with each way to fill the second. So the
// tickets are dealt twice: first to the ways for the first colour, and then to those for the
// second. The forced queens attack no open square, so they may go with either colour.
static nq_u128 deal_to_solutions(const finder *finder, const nq_slice *cell, nq_tickets tickets) {
  nq_worker *worker = finder->worker;
  const nq_set a = cell->rows[NQ_EVEN], b = cell->rows[NQ_ODD];
  const nq_set c = *cell->tile.columns[NQ_EVEN].set, d = *cell->tile.columns[NQ_ODD].set;
  const unsigned weight = nq_cell_weight(worker->scheme->description, cell->tile.layer, a, b, c, d);
  const uint32_t first_rows = nq_interleaved(a.members, b.members);
  const uint32_t other_rows = nq_low_bits(finder->board.n) & ~first_rows;
  const nq_board board =
      board_of_cell(finder->board, first_rows, nq_interleaved(c.members, d.members));

  const nq_tickets none = {tickets.first, tickets.first};
  const nq_u128 share = nq_deal_to_ways(worker, &board, other_rows, weight, none);
  const nq_u128 thirds = nq_deal_to_ways(worker, &board, first_rows, share, tickets);
  nq_sort_tickets(tickets, share, worker->watch);
  nq_deal_to_ways(worker, &board, other_rows, weight, tickets);
  return thirds;
}

// ---- From a task down to its cells ----

static nq_u128 *new_subtotals(nq_worker *worker, int count) {
  nq_u128 *subtotals = calloc((size_t)count, sizeof *subtotals);
  if (!subtotals) nq_watch_end(worker->watch, NQ_OUT_OF_MEMORY);
  return subtotals;
}

static void deal_to_slice(const finder *finder, const nq_slice *slice, nq_dealer *dealer,
                          nq_u128 share);

static nq_u128 deal_to_columns(const finder *finder, const nq_slice *slice, int parity,
                               nq_tickets tickets) {
  const nq_sets sets = slice->tile.columns[parity];
  nq_u128 *subtotals = new_subtotals(finder->worker, sets.count);
  if (!subtotals) return 0;
  nq_add_up_by_columns(finder->worker, slice, parity, subtotals);
  nq_dealer dealer = {.left = tickets};
  nq_slice part = *slice;
  for (int i = 0; i < sets.count; i++) {
    part.tile.columns[parity] = (nq_sets){sets.set + i, 1};
    deal_to_slice(finder, &part, &dealer, subtotals[i]);
  }
  free(subtotals);
  return dealer.dealt;
}

// Gives the slice its share of the dealer's tickets. If it gets any, it deals them on to its parts.
static void deal_to_slice(const finder *finder, const nq_slice *slice, nq_dealer *dealer,
                          nq_u128 share) {
  const nq_tickets tickets = nq_deal(dealer, share);
  if (!nq_has_tickets(tickets) || nq_watch_poll(finder->worker->watch)) return;
  const int parity = slice->tile.columns[NQ_EVEN].count > 1 ? NQ_EVEN : NQ_ODD;
  const nq_u128 dealt = slice->tile.columns[parity].count > 1
                            ? deal_to_columns(finder, slice, parity, tickets)
                            : deal_to_solutions(finder, slice, tickets);
  if (dealt != share) nq_watch_end(finder->worker->watch, NQ_CHECK_FAILED);
}

nq_u128 nq_deal_to_cells(nq_worker *worker, uint64_t task, nq_tickets tickets) {
  finder finder = {worker, worker->scheme->board};
  nq_board_settle(&finder.board);
  const nq_task whole = nq_task_of(worker->scheme->description, task);
  const nq_sets a = nq_task_rows(&whole, NQ_EVEN), b = nq_task_rows(&whole, NQ_ODD);
  nq_u128 *subtotals = new_subtotals(worker, a.count * b.count);
  if (!subtotals) return 0;
  nq_add_up_by_rows(worker, task, subtotals);
  nq_dealer dealer = {.left = tickets};
  for (int i = 0; i < a.count; i++)
    for (int j = 0; j < b.count; j++)
      deal_to_slice(&finder, &(nq_slice){task, {a.set[i], b.set[j]}, *whole.tile}, &dealer,
                    subtotals[i * b.count + j]);
  free(subtotals);
  return dealer.dealt;
}
