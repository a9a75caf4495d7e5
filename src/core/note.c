#include "core/note.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

nq_status nq_note(const nq_options *options, nq_status status, const char *format, ...) {
  if (!options->note) return status;
  char line[2 * PATH_MAX];
  va_list values;
  va_start(values, format);
  vsnprintf(line, sizeof line, format, values);
  va_end(values);
  // Paths and a journal's words may hold control characters, and the note must stay one line.
  for (char *c = line; *c; c++)
    if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
  options->note(status, line, options->context);
  return status;
}
