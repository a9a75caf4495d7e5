// Sets aside records that someone no longer trusts. Their lines are copied to a *.dropped file, and
// the journals stay as they were. So a drop survives any copying of folders, and is undone by
// deleting its file.
#pragma once

#include "journal/ledger.h"

// The options name what to drop: a machine (counted_by), a run or a file.

// Finds how many of the ledger's runs the drop would touch. Zero means that there is nothing to
// drop. `example` receives a header of the named machine or run, and stays as it is if there is
// none.
nq_status nq_find_dropped_runs(const nq_ledger *ledger, const nq_options *options, uint64_t *runs,
                               nq_journal_header *example);

// Adds the drop to each of the ledger's folders. To drop a machine, `example` must be a header of
// that machine, with the drop's number in it. That header is written even if the ledger has no run
// of the machine, since some may arrive later.
nq_status nq_write_drop(const nq_ledger *ledger, const nq_journal_header *example,
                        const nq_options *options);

// Notes the files whose records name no machine. NQ_INCOMPLETE if those records may be from the
// machine options.counted_by. If a drop of that machine `was_written`, records that have lost their
// header are left out, since the drop sets them aside too.
nq_status nq_note_nameless_records(const nq_ledger *ledger, bool was_written,
                                   const nq_options *options);
