// Finds the solutions for the tickets of one task of the split. The tickets are dealt to the task's
// pairs of row sets. Within each pair that gets a ticket, they are dealt to the sets c, and then to
// the sets d, which leaves single cells. Each step counts far fewer cells than the step before.
#pragma once

#include "core/run/worker.h"
#include "draw/tickets.h"

// Returns the task's numerator, as it was counted again. If some part's subtotals do not add up to
// that part's share, it ends the watch with NQ_CHECK_FAILED.
nq_u128 nq_deal_to_cells(nq_worker *worker, uint64_t task, nq_tickets tickets);
