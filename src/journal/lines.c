#include "journal/lines.h"

#include "cli/messages.h"
#include "journal/format.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef bool visitor(void *context, const journal_line *line);

static _Noreturn void cannot_read(const char *path) {
  fail(errno == ENOENT || errno == ENOTDIR ? EXIT_BAD_INPUT : EXIT_SYSTEM_ERROR,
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

static bool visit_file(const char *path, visitor *visit, void *context) {
  FILE *file = fopen(path, "r");
  if (!file) cannot_read(path);
  journal_line line = {.path = path};
  char *buffer = NULL;
  size_t size = 0;
  bool going = true;
  for (ssize_t length; going && (length = getline(&buffer, &size, file)) >= 0;) {
    line.number++;
    line.text = tidied(buffer, (size_t)length);
    if (*line.text) going = visit(context, &line);
  }
  if (going && !feof(file)) cannot_read(path);
  free(buffer);
  fclose(file);
  return going;
}

static int is_journal(const struct dirent *entry) {
  return fnmatch("*" JOURNAL_SUFFIX, entry->d_name, FNM_PERIOD) == 0;
}

void for_each_line(folders folders, visitor *visit, void *context) {
  bool going = true;
  for (int folder = 0; folder < folders.count && going; folder++) {
    struct dirent **entries;
    const int files = scandir(folders.paths[folder], &entries, is_journal, alphasort);
    if (files < 0) cannot_read(folders.paths[folder]);
    for (int i = 0; i < files; i++) {
      char path[PATH_MAX + NAME_MAX + 1];
      snprintf(path, sizeof path, "%s/%s", folders.paths[folder], entries[i]->d_name);
      going = going && visit_file(path, visit, context);
      free(entries[i]);
    }
    free(entries);
  }
}
