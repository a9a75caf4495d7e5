// A saved table: a subfolder for each square that it counts, with a saved count of its own.
#pragma once

#include "core/board.h"
#include "journal/files.h"

// The square's subfolder of a table's folder, from malloc. NULL if out of memory.
char *nq_square_folder(const char *table, nq_square square);

// If the path names a square's subfolder, the length of the part that names its table. Otherwise
// the length of the whole path.
size_t nq_table_folder_length(const char *folder);

// Makes a subfolder of options.save for each of these squares, a mask for each row, so that readers
// know of the squares that are still to come.
nq_status nq_make_square_folders(const uint32_t squares[NQ_MAX_N], const nq_options *options);

// Calls `visit` for each square that has a subfolder in any of the folders, with those subfolders.
// It goes on until `visit` answers anything but NQ_OK, and returns that.
typedef nq_status nq_square_visitor(void *context, nq_folders subfolders);
nq_status nq_for_each_square(nq_folders folders, const nq_options *options,
                             nq_square_visitor *visit, void *context);

// Calls `visit` for each count in the folders. That is normally one call, with the folders
// themselves. If they hold a table and no count, or options.table is set, it is a call for each
// square that has been begun. `squares` is first set to the number of the table's squares, or to 0
// for a count.
nq_status nq_for_each_count(nq_folders folders, const nq_options *options, nq_square_visitor *visit,
                            void *context, int *squares);

// For a reader that has found no count in the folders. If they hold a table, this names its
// subfolders and fails.
nq_status nq_refuse_table(nq_folders folders, const nq_options *options);
