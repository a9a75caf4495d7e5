// Setting aside one machine's runs, as journal/drops.h describes.
#pragma once

#include "journal/files.h"

typedef struct {
  uint64_t runs;           // of the machine, with any that were dropped already
  uint64_t doubtful_files; // whose records name no machine, still count, and may be this one's
} nq_dropping;

// Drops the counts and audits of options.counted_by in one folder, all of them or none, and names
// the doubtful files in notes. Adds to `tally`.
nq_status nq_drop_in_folder(const char *folder, const nq_options *options, nq_dropping *tally);
