// The last step of a draw: a search visits each way to fill some rows, and deals it its tickets.
#pragma once

#include "core/run/worker.h"
#include "draw/tickets.h"

// Deals `share` numbers to each way that nq_visit_ways visits. If a way gets any of the tickets,
// its queens are written to them. Returns the sum of the shares.
nq_u128 nq_deal_to_ways(nq_worker *worker, const nq_board *board, uint32_t rows, nq_u128 share,
                        nq_tickets tickets);
