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

// Adding leaves the runs out of order, and perhaps repeated, until they are sorted.
nq_status nq_drops_add(nq_drops *drops, const nq_journal_header *header);
void nq_drops_sort(nq_drops *drops);
