// The lines of every journal file in some folders, one at a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char *const *paths;
  int count;
} folders;

typedef struct {
  const char *path;
  uint64_t number;
  const char *text; // never empty, and without its line ending
} journal_line;

// Goes on until `visit` is false. What cannot be read ends the program.
void for_each_line(folders folders, bool (*visit)(void *context, const journal_line *line),
                   void *context);
