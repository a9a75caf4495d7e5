// Reads folders into a ledger. No other code parses their files, and reading never changes them.
#pragma once

#include "journal/ledger.h"

// The first intact header of that kind, which says what plan to read the folders with.
// NQ_INCOMPLETE, without a note, if there is none.
nq_status nq_find_header(nq_folders folders, nq_journal_kind kind, const nq_options *options,
                         nq_journal_header *header);

// Opens, fills and arranges the ledger of the plan's count. It notes what it passes over, refuses
// the files of another count, and obeys the stop callback. Close the ledger whatever the status.
nq_status nq_read_ledger(nq_ledger *ledger, nq_folders folders, const nq_plan *plan,
                         const nq_options *options);
