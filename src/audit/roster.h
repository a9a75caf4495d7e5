// The machines that a journal names, each with the setups that it ran and the work that it did.
#pragma once

#include "journal/journal.h"

// It starts as all zeros, and nq_roster_finish ends it.
typedef struct {
  nq_machine *machines; // in the order met, until they are sorted
  size_t count, capacity;
  size_t *slots;                 // a hash table of 2 * capacity: 0, or 1 + a machine's index
  nq_journal_header last_header; // most records follow one of the same run
  size_t last_machine;
} nq_roster;

// The machine of this header, which is added if it is new. NULL if out of memory. The pointer lasts
// until the next call.
nq_machine *nq_roster_find(nq_roster *roster, const nq_journal_header *header);

// Adds a record to its machine's figures, where `share` is the task's part of the whole work. A
// task goes to the machine of its first record, so that the shares add up. `credited` holds the
// tasks met so far. Returns whether this is that first record.
bool nq_machine_credit(nq_machine *machine, const nq_entry *entry, double share,
                       nq_task_set *credited);

// Hands the machines over in the order of their names, with the nameless one last.
nq_machines nq_roster_finish(nq_roster *roster);
