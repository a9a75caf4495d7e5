// The last step of a draw: a search visits each way to fill some rows, and deals it its tickets.
#pragma once

#include "core/run/worker.h"
#include "draw/tickets.h"

// Deals `share` numbers to each way of nq_visit_ways, and writes its queens to the tickets that it
// gets. Returns the sum of the shares.
nq_u128 nq_deal_to_ways(nq_worker *worker, const nq_board *board, uint32_t rows, nq_u128 share,
                        nq_tickets tickets);
