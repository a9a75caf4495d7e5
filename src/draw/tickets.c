#include "draw/tickets.h"

#include "core/random.h"

#include <assert.h>

// The least number of the form 2^k - 1 that is no less than `value`.
static nq_u128 all_ones_over(nq_u128 value) {
  for (int shift = 1; shift < 128; shift *= 2) value |= value >> shift;
  return value;
}

// A remainder would favour the low numbers, so a number that is too high is thrown away instead.
// That happens less than half of the time.
nq_u128 nq_uniform_below(uint64_t *random, nq_u128 bound) {
  assert(bound > 0);
  const nq_u128 mask = all_ones_over(bound - 1);
  for (;;) {
    const nq_u128 high = nq_random(random), number = (high << 64 | nq_random(random)) & mask;
    if (number < bound) return number;
  }
}

// Moves the tickets whose numbers lack the bit to the front, and returns where they end. The loop
// has no branch, since a branch would be mispredicted for every other ticket.
static nq_ticket *partition(nq_tickets tickets, nq_u128 bit) {
  nq_ticket *middle = tickets.first;
  NQ_FOR_EACH_TICKET(ticket, tickets) {
    const nq_ticket moved = *ticket;
    *ticket = *middle;
    *middle = moved;
    middle += !(moved.number & bit);
  }
  return middle;
}

// A radix sort, from the top bit down. The numbers are uniform, so each bit halves the tickets.
// Unlike qsort, it needs no memory, and it can be stopped during the seconds that millions of
// tickets take.
static void sort_from_bit(nq_tickets tickets, nq_u128 bit, nq_watch *watch) {
  enum { FEWEST_TO_POLL = 1 << 14 };
  for (; bit && tickets.end - tickets.first > 1; bit /= 2) {
    if (tickets.end - tickets.first >= FEWEST_TO_POLL && nq_watch_poll(watch)) return;
    nq_ticket *const middle = partition(tickets, bit);
    sort_from_bit((nq_tickets){tickets.first, middle}, bit / 2, watch);
    tickets.first = middle;
  }
}

void nq_sort_tickets(nq_tickets tickets, nq_u128 bound, nq_watch *watch) {
  sort_from_bit(tickets, all_ones_over(bound - 1) / 2 + 1, watch);
}

nq_tickets nq_deal(nq_dealer *dealer, nq_u128 share) {
  nq_ticket *const first = dealer->left.first, *next = first;
  for (; next < dealer->left.end && next->number < dealer->dealt + share; next++)
    next->number -= dealer->dealt;
  dealer->left.first = next;
  dealer->dealt += share;
  return (nq_tickets){first, next};
}
