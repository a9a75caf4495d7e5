#include "draw/ways.h"

#include "backtrack/tight.h"
#include "util/bits.h"

typedef struct {
  nq_dealer dealer;
  nq_u128 share;
  uint32_t rows;
} dealing;

static void deal_to_way(const uint32_t queens[NQ_MAX_N], void *context) {
  dealing *dealing = context;
  const nq_tickets won = nq_deal(&dealing->dealer, dealing->share);
  NQ_FOR_EACH_TICKET(ticket, won) {
    for (uint32_t rows = dealing->rows; rows; rows &= rows - 1)
      ticket->columns[nq_lowest(rows)] = (uint8_t)nq_lowest(queens[nq_lowest(rows)]);
  }
}

nq_u128 nq_deal_to_ways(nq_worker *worker, const nq_board *board, uint32_t rows, nq_u128 share,
                        nq_tickets tickets) {
  dealing dealing = {{.left = tickets}, share, rows};
  nq_visit_ways(worker, board, rows, deal_to_way, &dealing);
  return dealing.dealer.dealt;
}
