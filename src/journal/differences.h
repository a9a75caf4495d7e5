// Copies a recount that differs from another record of its task to the folders that hold the task's
// counts. Whoever reads those folders then learns of the dispute, even without the audit's own
// folder.
#pragma once

#include "journal/ledger.h"

typedef struct {
  const nq_ledger *ledger;
  struct {
    char *path;   // of this audit's file there, once it has one
    uint32_t run; // of the last header in that file
    int error;    // errno of a write that failed
  } * in_folder;
} nq_differences;

// False if out of memory. Close it either way.
bool nq_differences_open(nq_differences *differences, const nq_ledger *ledger);

// If the recount differs, copies it to each of those folders that lacks it, and waits for the disk.
// It makes no note, so any thread may call it, but only one at a time.
void nq_leave_if_different(nq_differences *differences, const nq_journal_header *header,
                           const nq_journal_record *recount);

// Notes each folder that could not be written to. That is no failure of the audit.
void nq_differences_close(nq_differences *differences, const nq_options *options);
