// A saved table: a subfolder for each square that it counts, with a saved count of its own.
#pragma once

#include "core/board.h"
#include "journal/files.h"

// The square's subfolder of a table's folder, from malloc. NULL if out of memory.
char *nq_square_folder(const char *table, nq_square square);

// The length of the path without its last part, if that names a square's subfolder.
size_t nq_table_folder_length(const char *folder);

// Makes a subfolder of options.save for each of these squares, a mask for each row, so that readers
// know of the squares that are still to come.
nq_status nq_make_square_folders(const uint32_t squares[NQ_MAX_N], const nq_options *options);

// Calls `visit` for each square that has a subfolder in any of the folders, with those subfolders.
// It goes on until `visit` answers anything but NQ_OK, and returns that.
typedef nq_status nq_square_visitor(void *context, nq_folders subfolders);
nq_status nq_for_each_square(nq_folders folders, const nq_options *options,
                             nq_square_visitor *visit, void *context);

// Visits the folders themselves, unless they hold a table and no count, or options.table is set:
// then each square that has been begun. Before that it sets `squares` to the number of the table's
// squares, or to 0.
nq_status nq_for_each_count(nq_folders folders, const nq_options *options, nq_square_visitor *visit,
                            void *context, int *squares);

// For a reader that has found no count in the folders. If they hold a table, this names its
// subfolders and fails.
nq_status nq_refuse_table(nq_folders folders, const nq_options *options);
