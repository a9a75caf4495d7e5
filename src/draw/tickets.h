// Tickets, and how they are dealt. A count, or any part of it, has a ticket for each unit of its
// numerator, and deals them out in order to its own parts. We store only the tickets that were
// drawn.
#pragma once

#include "core/u128.h"
#include "core/watch.h"

typedef struct {
  nq_u128 number;   // from 0, within the part that holds it
  uint8_t *columns; // of its solution's queens, by row, once they are found
  int image;        // the symmetry to apply to that solution
} nq_ticket;

typedef struct {
  nq_ticket *first, *end;
} nq_tickets;

#define NQ_FOR_EACH_TICKET(ticket, tickets)                                                        \
  for (nq_ticket *ticket = (tickets).first; (ticket) < (tickets).end; (ticket)++)

static inline bool nq_has_tickets(nq_tickets tickets) { return tickets.first < tickets.end; }

// A random number below the bound. Each is exactly as likely as any other.
nq_u128 nq_uniform_below(uint64_t *random, nq_u128 bound);

// Sorts the tickets by their numbers, which must be below the bound. It gives up once the watch has
// ended.
void nq_sort_tickets(nq_tickets tickets, nq_u128 bound, nq_watch *watch);

typedef struct {
  nq_tickets left; // sorted
  nq_u128 dealt;   // the sum of the shares so far
} nq_dealer;

// Takes from the dealer the tickets that have the next `share` numbers. They are renumbered from 0,
// and stay sorted.
nq_tickets nq_deal(nq_dealer *dealer, nq_u128 share);
