// Sets aside records that someone no longer trusts. Their lines are copied to a *.dropped file, and
// the journals stay as they were. So a drop survives any copying of folders, and is undone by
// deleting its file.
#pragma once

#include "journal/ledger.h"

// The options name what to drop: a machine (counted_by), a run or a file.

// Finds how many of the ledger's runs that touches. If there are none, there is nothing to drop.
// `example` then stays as it is, and otherwise receives one of their headers.
nq_status nq_find_dropped_runs(const nq_ledger *ledger, const nq_options *options, uint64_t *runs,
                               nq_journal_header *example);

// Adds the drop to each of the ledger's folders. For a machine, `example` is a header of that
// machine with the drop's number. It is written even if the ledger has none of its runs, since some
// may yet come.
nq_status nq_write_drop(const nq_ledger *ledger, const nq_journal_header *example,
                        const nq_options *options);

// Names the files whose records name no machine. NQ_INCOMPLETE if they may be those of the machine
// options.counted_by. If its drop `was_written`, that covers those that have lost their header.
nq_status nq_note_nameless_records(const nq_ledger *ledger, bool was_written,
                                   const nq_options *options);
