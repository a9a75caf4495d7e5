#include "formats/squares.h"

#include "formats/position.h"
#include "formats/tokens.h"
#include "util/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_on_board(token square, int n) {
  return square.kind == TOKEN_SQUARE && square.number >= 1 && square.number <= n && square.file < n;
}

// False unless the two squares share a rank, a file or a diagonal.
static bool mark_line(token from, token to, int n, uint32_t marks[NQ_MAX_N]) {
  const int ranks = to.number - from.number, files = to.file - from.file;
  const int steps = NQ_MAX(1, NQ_MAX(abs(ranks), abs(files)));
  if (ranks % steps || files % steps) return false;
  for (int i = 0; i <= steps; i++)
    marks[n - from.number - i * ranks / steps] |= 1U << (from.file + i * files / steps);
  return true;
}

static bool mark_item(token item, bool takes_lines, int n, uint32_t marks[NQ_MAX_N],
                      char error[ERROR_SIZE]) {
  if (takes_lines && token_is(item, "diagonals")) {
    for (int row = 0; row < n; row++) marks[row] |= 1U << row | 1U << (n - 1 - row);
    return true;
  }
  char ends[48];
  snprintf(ends, sizeof ends, "%.*s", TOKEN_TEXT(item));
  char *const dash = takes_lines ? strchr(ends, '-') : NULL;
  if (dash) *dash = ' ';
  const char *rest = ends;
  const token from = next_token(&rest), to = dash ? next_token(&rest) : from;
  if (!is_on_board(from, n) || !is_on_board(to, n)) {
    snprintf(error, ERROR_SIZE, "takes squares from a1 to %s, not '%.*s'%s",
             name_square(n, 0, n - 1).text, TOKEN_TEXT(item),
             takes_lines ? "; it also takes lines between two of them, and 'diagonals'" : "");
    return false;
  }
  if (mark_line(from, to, n, marks)) return true;
  snprintf(error, ERROR_SIZE, "takes lines along a rank, file or diagonal, not '%.*s'",
           TOKEN_TEXT(item));
  return false;
}

bool mark_squares(const char *text, bool takes_lines, int n, uint32_t marks[NQ_MAX_N],
                  char error[ERROR_SIZE]) {
  int items = 0;
  for (token token; (token = next_token(&text)).kind != TOKEN_END || !items;) {
    if (token.kind == TOKEN_SEPARATOR || token.kind == TOKEN_COLON) continue;
    if (!mark_item(token, takes_lines, n, marks, error)) return false;
    items++;
  }
  return true;
}
