// The lines of every journal file in some folders, one at a time.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const char *const *paths;
  int count;
} nq_folders;

// The same folders in the order of their names, so that the order of a user's arguments changes
// nothing. `extra` is added, unless it is NULL, does not exist or is among them already. The array
// `paths` is from malloc, or NULL if out of memory. The strings are not copied.
nq_folders nq_sorted_folders(nq_folders folders, const char *extra);

// The place among the folders of the one that has this path, or -1. The path may be NULL.
int nq_find_folder(nq_folders folders, const char *path);

// True if both exist, and are one file or folder.
bool nq_is_same_file(const char *first, const char *second);

enum { NQ_LONGEST_LINE = 65536 }; // in bytes; a longer one is damage, and is never held whole

typedef struct {
  const char *path;
  int folder;      // its place among those that are being read
  int64_t changed; // when the file was last changed, in seconds since 1970
  uint64_t number;
  bool is_first;    // of the file, apart from blank ones
  const char *text; // never empty, and without its line ending
} nq_journal_line;

typedef nq_status nq_line_visitor(void *context, const nq_journal_line *line);

// Reads the files whose names end in the suffix. It goes on until `visit` answers anything but
// NQ_OK, and returns that. What cannot be read gets a note.
nq_status nq_for_each_line(nq_folders folders, const char *suffix, const nq_options *options,
                           nq_line_visitor *visit, void *context);

// Notes the cause that is in errno, and returns its status.
nq_status nq_cannot_read(const nq_options *options, const char *path);
