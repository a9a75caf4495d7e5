// "1Q2/3Q/Q3/2Q1": the ranks from the top, with a number for each run of empty squares.
#include "formats/spellings.h"

#include <ctype.h>

int parse_fen(board_reader *reader, position *position) {
  const record *const fen = PEEK(0);
  if (fen->kind != RECORD_FEN) return OTHER_SPELLING;
  int n = 1;
  for (const char *at = fen->marks; *at; at++) n += *at == '/';
  if ((position->n = n) > NQ_MAX_N) return REFUSE(fen, TOO_LARGE);
  const char *at = fen->marks;
  for (int row = 0; row < n; row++, at++) {
    int column = take_number(&at);
    for (; *at && *at != '/'; column += 1 + take_number(&at)) {
      const int mark = tolower((unsigned char)*at++);
      if (!strchr("qx.", mark)) return REFUSE(fen, "'%c' is not a queen", at[-1]);
      if (mark != '.' && column < n)
        (mark == 'q' ? position->queens : position->blocks)[row] |= 1U << column;
    }
    if (column != n) return REFUSE(fen, "rank %d has %d squares, not %d", n - row, column, n);
  }
  return 1;
}
