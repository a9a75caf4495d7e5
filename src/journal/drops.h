// Runs that someone no longer trusts. Their headers are copied to a *.dropped file, and readers
// then pass over their records. The journals stay as they were, so a drop survives any copying of
// folders, and is undone by deleting its file.
#pragma once

#include "journal/files.h"
#include "journal/format.h"

typedef struct {
  nq_journal_header *runs; // in the order of their numbers, each once
  size_t count;
} nq_drops;

// Free them whatever the status.
nq_status nq_drops_read(nq_drops *drops, nq_folders folders, const nq_options *options);
void nq_drops_free(nq_drops *drops);

bool nq_is_dropped(const nq_drops *drops, uint32_t run);

// Drops the machine's counts and audits in one folder. Adds their number to `runs`, with any that
// were dropped already.
nq_status nq_drop_in_folder(const char *folder, const char *machine, const nq_options *options,
                            uint64_t *runs);
