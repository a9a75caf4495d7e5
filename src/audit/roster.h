// The machines that a ledger names, each with the setups that it ran and the work that it did.
#pragma once

#include "audit/ruling.h"

typedef enum { NQ_COUNTERS, NQ_AUDITORS, NQ_DROPPED } nq_role;

// Adds the machines that have that role to the list, which stays in the order of their names, with
// the nameless machine last. A task is credited to the machine of its first record, so that the
// machines' shares of the work add up to `weight` for a finished count. False if out of memory.
//
// Unless `confirmed` is NULL, it receives an array from malloc, with each machine's confirmed
// share.
bool nq_add_machines(nq_machines *machines, const nq_ledger *ledger, nq_role role, double weight,
                     double **confirmed);
