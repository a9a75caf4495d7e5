#include "journal/files.h"

#include "core/note.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int by_name(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool nq_is_same_file(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

int nq_find_folder(nq_folders folders, const char *path) {
  for (int i = 0; path && i < folders.count; i++)
    if (nq_is_same_file(path, folders.paths[i])) return i;
  return -1;
}

nq_folders nq_sorted_folders(nq_folders folders, const char *extra) {
  const char **paths = calloc((size_t)folders.count + 1, sizeof *paths);
  if (!paths) return (nq_folders){0};
  memcpy(paths, folders.paths, (size_t)folders.count * sizeof *paths);
  if (extra && access(extra, F_OK) == 0 && nq_find_folder(folders, extra) < 0)
    paths[folders.count++] = extra;
  qsort(paths, (size_t)folders.count, sizeof *paths, by_name);
  return (nq_folders){paths, folders.count};
}

nq_status nq_cannot_read(const nq_options *options, const char *path) {
  if (errno == ENOMEM) return NQ_OUT_OF_MEMORY;
  return nq_note(options, errno == ENOENT || errno == ENOTDIR ? NQ_BAD_JOURNAL : NQ_SYSTEM_ERROR,
                 "cannot read %s: %s%s", path, strerror(errno),
                 errno == ENOTDIR ? "; give the folder that holds the journal's files" : "");
}

// Keeps the start of a line that is too long, and marks its end so that it reads as damaged. Zeros,
// which a power cut can leave, get the same mark. False at the end of the file.
static bool read_line(FILE *file, char text[NQ_LONGEST_LINE + 1]) {
  size_t length = 0;
  int c;
  while ((c = getc_unlocked(file)) != EOF && c != '\n') {
    if (length < NQ_LONGEST_LINE)
      text[length++] = (char)(c ? c : '?');
    else
      text[length - 1] = '?';
  }
  text[length] = '\0';
  return length || c != EOF;
}

// Strips what an editor or another system may have added.
static const char *tidied(char *text) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  for (size_t length = strlen(text); length && strchr(" \t\r", text[length - 1]);)
    text[--length] = '\0';
  const size_t mark = strlen(BYTE_ORDER_MARK);
  return strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? text + mark : text;
}

static nq_status visit_file(const char *path, int folder, char *buffer, const nq_options *options,
                            nq_line_visitor *visit, void *context) {
  FILE *file = fopen(path, "re");
  if (!file) return nq_cannot_read(options, path);
  struct stat about = {0};
  fstat(fileno(file), &about);
  nq_journal_line line = {path, folder, about.st_mtime, .is_first = true};
  nq_status status = NQ_OK;
  while (status == NQ_OK && read_line(file, buffer) && !ferror(file)) {
    line.number++;
    line.text = tidied(buffer);
    if (!*line.text) continue;
    status = visit(context, &line);
    line.is_first = false;
  }
  if (status == NQ_OK && ferror(file)) status = nq_cannot_read(options, path);
  fclose(file);
  return status;
}

static bool is_wanted(const char *name, const char *suffix) {
  const char *last_dot = strrchr(name, '.');
  return *name != '.' && last_dot && strcmp(last_dot, suffix) == 0;
}

static nq_status visit_folder(nq_folders folders, int index, const char *suffix, char *buffer,
                              const nq_options *options, nq_line_visitor *visit, void *context) {
  const char *folder = folders.paths[index];
  struct dirent **entries;
  const int files = scandir(folder, &entries, NULL, alphasort);
  if (files < 0) return nq_cannot_read(options, folder);
  nq_status status = NQ_OK;
  for (int i = 0; i < files; i++) {
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
    if (status == NQ_OK && is_wanted(entries[i]->d_name, suffix))
      status = visit_file(path, index, buffer, options, visit, context);
    free(entries[i]);
  }
  free(entries);
  return status;
}

nq_status nq_for_each_line(nq_folders folders, const char *suffix, const nq_options *options,
                           nq_line_visitor *visit, void *context) {
  char *buffer = calloc(NQ_LONGEST_LINE + 1, 1);
  nq_status status = buffer ? NQ_OK : NQ_OUT_OF_MEMORY;
  for (int i = 0; i < folders.count && status == NQ_OK; i++)
    status = visit_folder(folders, i, suffix, buffer, options, visit, context);
  free(buffer);
  return status;
}
