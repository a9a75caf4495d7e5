// Parses FEN, as in "1Q2/3Q/Q3/2Q1". It gives the ranks from the top, and a number stands for that
// many empty squares.
#include "formats/spellings.h"

outcome parse_fen(board_reader *reader, cursor *at, position *position) {
  const int n = count_in_word(at->text, '/') + 1;
  const bool is_fraction =
      n == 2 && reader->label && !word_has(at->text, "QqXx"); // "Solution: 2/2"
  if (n == 1 || is_fraction) return OTHER_SPELLING;
  if (n > NQ_MAX_N) return REFUSE(TOO_LARGE);
  position->n = n;
  for (int row = 0; row < n; row++) {
    if (row) at->text++; // the slash
    int column = read_digits(&at->text);
    for (; !ends_word(*at->text) && *at->text != '/'; column += 1 + read_digits(&at->text)) {
      const int mark = (unsigned char)*at->text;
      if (!is_one_of(mark, "QqXx."))
        return mark < 0x80 ? REFUSE("'%c' is not a queen", *at->text) : refuse_word(reader, *at);
      if (*at->text++ != '.' && column < n)
        (is_one_of(mark, "Qq") ? position->queens : position->blocks)[row] |= 1U << column;
    }
    if (column != n) return REFUSE("rank %d has %d squares, not %d", n - row, column, n);
  }
  if (at->depth) return BOARD;
  // FEN's other fields, such as whose move it is, may follow on the line. Another board may not.
  if (is_one_of(peek(at), DIGITS ".Qq") || strchr(at->text, '/')) return refuse_word(reader, *at);
  at->text = "";
  return BOARD;
}
