// The machines that a journal names, each with the setups that it ran.
#pragma once

#include "journal/format.h"

typedef struct {
  nq_machine *machines; // in the order met, until they are sorted
  size_t count;
  nq_journal_header last_header; // most records follow one of the same run
  size_t last_machine;
} nq_roster;

// The machine of this header, which is added if it is new. NULL if out of memory. The pointer lasts
// until the next call.
nq_machine *nq_roster_find(nq_roster *roster, const nq_journal_header *header);

// Hands the machines over in the order of their names, with the nameless one last.
nq_machines nq_roster_finish(nq_roster *roster);
