// Journals name their engine and scheme. These find them by those names.
#pragma once

#include "audit/ruling.h"

// If options.save holds a journal, it decides the engine and the scheme that the options leave
// open.
nq_status nq_follow_journal(nq_options *options, const nq_board *board);

// Opens the plan for a count that is saved in options.save, with no threads yet. It follows the
// journal that is there. Close the plan whatever the status.
nq_status nq_plan_to_resume(nq_plan *plan, const nq_board *board, const nq_options *options);

// Refuses a list that is empty, or has a NULL in it.
nq_status nq_check_folders(nq_folders folders, const nq_options *options);

// Says that no run is from the machine options.counted_by.
nq_status nq_refuse_machine(const nq_options *options);

// A saved count, with the plan that its header names. Its parts point to each other, so it must not
// be moved.
typedef struct {
  nq_folders folders;
  nq_plan plan;
  nq_ledger ledger;
  nq_rulings rulings;
} nq_saved;

// Reads the folders, and rules on all the tasks. It must be all zeros at first. Close it whatever
// the status.
nq_status nq_saved_open(nq_saved *saved, nq_folders folders, const nq_options *options);
void nq_saved_close(nq_saved *saved);

// The same, but it reads the folder options.save too, and rules only on the options' shard.
nq_status nq_saved_open_to_audit(nq_saved *saved, nq_folders folders, const nq_options *options);

// The same, but audits will do without their count, and there are no rulings. If the folders hold
// neither, the ledger has only its folders.
nq_status nq_saved_open_to_drop(nq_saved *saved, nq_folders folders, const nq_options *options);

// The modelled cost of the ledger's whole count.
double nq_seconds_of(const nq_ledger *ledger);
