// Opens saved counts. A journal gives its engine and scheme by name, and only this floor has the
// table of engines, so the plan for a journal is made here.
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

// Notes that no run is from the machine options.counted_by, and returns NQ_BAD_ARGUMENT.
nq_status nq_refuse_machine(const nq_options *options);

// A saved count, with the plan that its header names. Its parts point to each other, so it must not
// be moved.
typedef struct {
  nq_folders folders;
  nq_plan plan;
  nq_ledger ledger;
  nq_rulings rulings;
} nq_saved;

// Reads the folders, and rules on all the tasks. `saved` must be all zeros at first. Close it
// whatever the status.
nq_status nq_saved_open(nq_saved *saved, nq_folders folders, const nq_options *options);
void nq_saved_close(nq_saved *saved);

// As nq_saved_open, but it reads the folder options.save too, and rules only on the options' shard.
nq_status nq_saved_open_to_audit(nq_saved *saved, nq_folders folders, const nq_options *options);

// As nq_saved_open, but it makes no rulings, and accepts folders that hold an audit without its
// count. If they hold neither, only the ledger's `folders` is set.
nq_status nq_saved_open_to_drop(nq_saved *saved, nq_folders folders, const nq_options *options);

// The modelled cost of the ledger's whole count.
double nq_seconds_of(const nq_ledger *ledger);
