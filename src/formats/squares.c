#include "formats/squares.h"

#include "formats/position.h"
#include "formats/words.h"
#include "util/bits.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int file, rank; // from 1
} square;

static bool read_square_of(int n, const char *text, square *read) {
  return square_length(text, &read->file, &read->rank) && read->file <= n && read->rank <= n;
}

// False unless the two squares share a rank, a file or a diagonal.
static bool mark_line(square from, square to, int n, uint32_t marks[NQ_MAX_N]) {
  const int ranks = to.rank - from.rank, files = to.file - from.file;
  const int steps = NQ_MAX(1, NQ_MAX(abs(ranks), abs(files)));
  if (ranks % steps || files % steps) return false;
  for (int i = 0; i <= steps; i++)
    marks[n - from.rank - i * ranks / steps] |= 1U << (from.file - 1 + i * files / steps);
  return true;
}

static bool mark_item(const char *text, int length, bool takes_lines, int n,
                      uint32_t marks[NQ_MAX_N], char error[ERROR_SIZE]) {
  if (takes_lines && word_is(text, "diagonals")) {
    for (int row = 0; row < n; row++) marks[row] |= 1U << row | 1U << (n - 1 - row);
    return true;
  }
  char ends[LONGEST_QUOTE + 1];
  snprintf(ends, sizeof ends, "%.*s", QUOTED(text, length));
  char *const dash = takes_lines ? strchr(ends, '-') : NULL;
  if (dash) *dash = '\0';
  square from, to;
  if (!read_square_of(n, ends, &from) || !read_square_of(n, dash ? dash + 1 : ends, &to)) {
    snprintf(error, ERROR_SIZE, "takes squares from a1 to %s, not '%.*s'%s",
             name_square(n, 0, n - 1).text, QUOTED(text, length),
             takes_lines ? "; it also takes lines between two of them, and 'diagonals'" : "");
    return false;
  }
  if (mark_line(from, to, n, marks)) return true;
  snprintf(error, ERROR_SIZE, "takes lines along a rank, file or diagonal, not '%.*s'",
           QUOTED(text, length));
  return false;
}

bool mark_squares(const char *text, bool takes_lines, int n, uint32_t marks[NQ_MAX_N],
                  char error[ERROR_SIZE]) {
  for (int items = 0; *(text += strspn(text, " :=" QUOTES SEPARATORS)) || !items; items++) {
    const int length = NQ_MAX(word_length(text), *text != '\0');
    if (!mark_item(text, length, takes_lines, n, marks, error)) return false;
    text += length;
  }
  return true;
}
