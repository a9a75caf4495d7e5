// The lines of every journal file in some folders, one at a time.
#pragma once

#include "nqueens.h"

typedef struct {
  const char *const *paths;
  int count;
} nq_folders;

// The paths in the order of their names, from malloc, for a reading that the order of a user's
// arguments must not affect. NULL if out of memory.
const char **nq_sorted_paths(nq_folders folders);

enum { NQ_LONGEST_LINE = 65536 }; // in bytes; a longer one is damage, and is never held whole

typedef struct {
  const char *path;
  uint64_t number;
  const char *text; // never empty, and without its line ending
} nq_journal_line;

typedef nq_status nq_line_visitor(void *context, const nq_journal_line *line);

// Reads the files whose names end in the suffix. It goes on until `visit` answers anything but
// NQ_OK, and returns that. What cannot be read gets a note.
nq_status nq_for_each_line(nq_folders folders, const char *suffix, const nq_options *options,
                           nq_line_visitor *visit, void *context);

// Notes the cause that is in errno, and returns its status.
nq_status nq_cannot_read(const nq_options *options, const char *path);
