// Makes a ledger's disputes known: to the caller now, and to whoever reads the count later.
#pragma once

#include "audit/ledger.h"

// Names the lines that are disputed or overruled: all of them for an audit, and otherwise the first
// few. If any is disputed it says how to settle that, and the status is NQ_CHECK_FAILED.
nq_status nq_note_disputes(const nq_ledger *ledger);

// Copies the trusted recounts of those tasks into each folder that holds a count of them, unless
// they are there already. A folder that cannot be written gets a remark, and is no failure.
nq_status nq_leave_disputes(const nq_ledger *ledger);

// Copies one recount of this run there at once, and without a note, in case the audit is killed
// before it can do the above.
void nq_leave_first_difference(const nq_ledger *ledger, const nq_journal_header *header,
                               nq_journal_record record);
