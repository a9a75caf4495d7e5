#include "journal/files.h"

#include "core/note.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static nq_status cannot_read(const nq_options *options, const char *path) {
  if (errno == ENOMEM) return NQ_OUT_OF_MEMORY;
  return nq_note(options, errno == ENOENT || errno == ENOTDIR ? NQ_BAD_JOURNAL : NQ_SYSTEM_ERROR,
                 "cannot read %s: %s%s", path, strerror(errno),
                 errno == ENOTDIR ? "; give the folder that holds the journal's files" : "");
}

// Drops what an editor or another system may have added. A power cut can leave zeros, which must
// not hide the rest of their line.
static const char *tidied(char *text, size_t length) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  for (char *zero = text; (zero = memchr(zero, 0, length - (size_t)(zero - text)));) *zero = '?';
  while (length && strchr(" \t\r\n", text[length - 1])) text[--length] = '\0';
  const size_t mark = strlen(BYTE_ORDER_MARK);
  return strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text;
}

static nq_status visit_file(const char *path, const nq_options *options, nq_line_visitor *visit,
                            void *context) {
  FILE *file = fopen(path, "re");
  if (!file) return cannot_read(options, path);
  nq_journal_line line = {.path = path};
  char *buffer = NULL;
  size_t size = 0;
  nq_status status = NQ_OK;
  for (ssize_t length; status == NQ_OK && (length = getline(&buffer, &size, file)) >= 0;) {
    line.number++;
    line.text = tidied(buffer, (size_t)length);
    if (*line.text) status = visit(context, &line);
  }
  if (status == NQ_OK && !feof(file)) status = cannot_read(options, path);
  free(buffer);
  fclose(file);
  return status;
}

static bool is_wanted(const char *name, const char *suffix) {
  const char *last_dot = strrchr(name, '.');
  return *name != '.' && last_dot && strcmp(last_dot, suffix) == 0;
}

nq_status nq_for_each_line(nq_folders folders, const char *suffix, const nq_options *options,
                           nq_line_visitor *visit, void *context) {
  nq_status status = NQ_OK;
  for (int folder = 0; folder < folders.count && status == NQ_OK; folder++) {
    struct dirent **entries;
    const int files = scandir(folders.paths[folder], &entries, NULL, alphasort);
    if (files < 0) return cannot_read(options, folders.paths[folder]);
    for (int i = 0; i < files; i++) {
      char path[PATH_MAX + NAME_MAX + 1];
      snprintf(path, sizeof path, "%s/%s", folders.paths[folder], entries[i]->d_name);
      if (status == NQ_OK && is_wanted(entries[i]->d_name, suffix))
        status = visit_file(path, options, visit, context);
      free(entries[i]);
    }
    free(entries);
  }
  return status;
}
