// The command's ways of writing squares and rows, for the Python package. Only its library has
// these. Each function returns false, with the cause in `error`, if the text is bad.
#include "formats/reader.h"
#include "formats/squares.h"

NQ_API extern const int nq_python_error_size;
NQ_API bool nq_python_mark_squares(const char *text, bool takes_lines, int n,
                                   uint32_t marks[NQ_MAX_N], char error[ERROR_SIZE]);
NQ_API bool nq_python_read_board(const char *text, nq_board *board, char error[ERROR_SIZE]);

const int nq_python_error_size = ERROR_SIZE;

bool nq_python_mark_squares(const char *text, bool takes_lines, int n, uint32_t marks[NQ_MAX_N],
                            char error[ERROR_SIZE]) {
  return mark_squares(text, takes_lines, n, marks, error);
}

bool nq_python_read_board(const char *text, nq_board *board, char error[ERROR_SIZE]) {
  position position;
  if (!read_only_position(text, &position, error)) return false;
  *board = position_board(&position);
  return true;
}
