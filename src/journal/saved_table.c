#include "journal/saved_table.h"

#include "core/note.h"
#include "journal/reader.h"
#include "journal/writer.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAME_FORMAT "row-%d-column-%d"

#define FOR_EACH_SQUARE(square, masks)                                                             \
  for (nq_square square = {0, 0}; (square).row < NQ_MAX_N; (square).row++)                         \
    for ((square).column = 0; (square).column < NQ_MAX_N; (square).column++)                       \
      if ((masks)[(square).row] >> (square).column & 1)

char *nq_square_folder(const char *table, nq_square square) {
  char *path;
  return asprintf(&path, "%s/" NAME_FORMAT, table, square.row, square.column) < 0 ? NULL : path;
}

nq_status nq_make_square_folders(const uint32_t squares[NQ_MAX_N], const nq_options *options) {
  FOR_EACH_SQUARE(square, squares) {
    char *const path = nq_square_folder(options->save, square);
    nq_options of_square = *options;
    of_square.save = path;
    const nq_status status = path ? nq_make_journal_folder(&of_square) : NQ_OUT_OF_MEMORY;
    free(path);
    if (status != NQ_OK) return status;
  }
  return NQ_OK;
}

static bool parse_name(const char *name, nq_square *square) {
  // NOLINTNEXTLINE(cert-err34-c): two digits cannot overflow.
  if (sscanf(name, "row-%2d-column-%2d", &square->row, &square->column) != 2) return false;
  char proper[32];
  snprintf(proper, sizeof proper, NAME_FORMAT, square->row, square->column);
  return strcmp(name, proper) == 0 && (unsigned)square->row < NQ_MAX_N &&
         (unsigned)square->column < NQ_MAX_N;
}

size_t nq_table_folder_length(const char *folder) {
  const char *slash = strrchr(folder, '/');
  return slash && slash > folder && parse_name(slash + 1, &(nq_square){0})
             ? (size_t)(slash - folder)
             : strlen(folder);
}

static nq_status find_squares(nq_folders folders, const nq_options *options, uint32_t squares[]) {
  for (int i = 0; i < folders.count; i++) {
    DIR *folder = opendir(folders.paths[i]);
    if (!folder) return nq_cannot_read(options, folders.paths[i]);
    nq_square square;
    for (const struct dirent *entry; (entry = readdir(folder));)
      if (parse_name(entry->d_name, &square)) squares[square.row] |= UINT32_C(1) << square.column;
    closedir(folder);
  }
  return NQ_OK;
}

static nq_status visit_square(nq_folders folders, nq_square square, nq_square_visitor *visit,
                              void *context) {
  char **paths = calloc((size_t)folders.count, sizeof *paths);
  nq_status status = paths ? NQ_OK : NQ_OUT_OF_MEMORY;
  int count = 0;
  for (int i = 0; i < folders.count && status == NQ_OK; i++) {
    char *const path = nq_square_folder(folders.paths[i], square);
    if (!path)
      status = NQ_OUT_OF_MEMORY;
    else if (access(path, F_OK) == 0)
      paths[count++] = path;
    else
      free(path);
  }
  if (status == NQ_OK && count)
    status = visit(context, (nq_folders){(const char *const *)paths, count});
  while (count) free(paths[--count]);
  free(paths);
  return status;
}

nq_status nq_for_each_square(nq_folders folders, const nq_options *options,
                             nq_square_visitor *visit, void *context) {
  uint32_t squares[NQ_MAX_N] = {0};
  nq_status status = find_squares(folders, options, squares);
  FOR_EACH_SQUARE(square, squares) {
    if (status == NQ_OK) status = visit_square(folders, square, visit, context);
  }
  return status;
}

// ---- Squares that have been begun ----

// NQ_OK if the folders hold a count, and NQ_INCOMPLETE if not.
static nq_status find_count(nq_folders folders, const nq_options *options) {
  nq_journal_header header;
  return nq_find_header(folders, NQ_OF_COUNT, options, &header);
}

typedef struct {
  const nq_options *options;
  nq_square_visitor *visit;
  void *context;
  int squares, begun;
} survey;

static nq_status visit_if_begun(void *context, nq_folders subfolders) {
  survey *survey = context;
  survey->squares++;
  const nq_status status = find_count(subfolders, survey->options);
  if (status != NQ_OK) return status == NQ_INCOMPLETE ? NQ_OK : status;
  survey->begun++;
  return survey->visit ? survey->visit(survey->context, subfolders) : NQ_OK;
}

nq_status nq_for_each_count(nq_folders folders, const nq_options *options, nq_square_visitor *visit,
                            void *context, int *squares) {
  survey found = {.options = options};
  nq_status status = options->table ? NQ_INCOMPLETE : find_count(folders, options);
  if (status == NQ_INCOMPLETE)
    status = nq_for_each_square(folders, options, visit_if_begun, &found);
  *squares = found.begun ? found.squares : 0;
  if (status != NQ_OK) return status;
  if (!found.begun && options->table)
    return nq_note(options, NQ_INCOMPLETE, "no table is saved in these folders");
  if (!found.begun) return visit(context, folders);
  return nq_for_each_square(folders, options, visit_if_begun,
                            &(survey){.options = options, .visit = visit, .context = context});
}

typedef struct {
  char first[512], last[512];
} subfolder_range;

static nq_status extend_range(void *context, nq_folders subfolders) {
  subfolder_range *range = context;
  snprintf(*range->first ? range->last : range->first, sizeof range->last, "%s", *subfolders.paths);
  return NQ_OK;
}

nq_status nq_refuse_table(nq_folders folders, const nq_options *options) {
  subfolder_range range = {0};
  survey found = {.options = options, .visit = extend_range, .context = &range};
  const nq_status status = nq_for_each_square(folders, options, visit_if_begun, &found);
  if (status != NQ_OK || !found.begun) return status;
  return nq_note(options, NQ_BAD_JOURNAL,
                 "this is a saved table, with a count for each square; give one of its subfolders: "
                 "%s%s%s",
                 range.first, *range.last ? " to " : "", range.last);
}
