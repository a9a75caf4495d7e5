// Journals name their engine and scheme. These find them by those names.
#pragma once

#include "journal/journal.h"

// Opens the plan for a count that is saved in options.save, with no threads yet. A journal that is
// there decides whatever the options leave open. Close the plan whatever the status.
nq_status nq_plan_to_resume(nq_plan *plan, const nq_board *board, const nq_options *options);

// Refuses a list that is empty, or has a NULL in it.
nq_status nq_check_folders(nq_folders folders, const nq_options *options);

// A saved count with the plan that its header names. The journal points to the plan, so the pair
// must not be moved.
typedef struct {
  nq_plan plan;
  nq_journal journal;
} nq_saved;

// It must be all zeros at first. Close it whatever the status.
nq_status nq_saved_open(nq_saved *saved, nq_folders folders, nq_shard shard,
                        const nq_options *options);
void nq_saved_close(nq_saved *saved);

nq_summary nq_summary_of(const nq_journal *journal);
