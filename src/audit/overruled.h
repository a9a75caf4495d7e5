// What follows for the rest of a count when some of its records prove wrong.
#pragma once

#include "audit/ledger.h"

// True if a record of the count, and not just a recount, is disputed or overruled.
bool nq_has_doubted_count(const nq_ledger *ledger);

// One wrong task may be an accident, but a machine with two has probably made others that no sample
// met. NQ_CHECK_FAILED, with a note, if any task still rests on such a machine's word alone.
nq_status nq_check_overruled_machines(const nq_ledger *ledger);
