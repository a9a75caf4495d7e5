// The command's ways of writing squares and rows, for the Python package. Only its library has
// these. Each function returns false, with the cause in `error`, if the text is bad.
#include "formats/reader.h"
#include "formats/squares.h"

#include <stdlib.h>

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
  board_reader *const reader = calloc(1, sizeof *reader);
  if (!reader) return !stpcpy(error, "out of memory");
  line_source *const source = &reader->file.source;
  reader->base = BASE_UNKNOWN;
  source->file = -1;
  source->end = strchr(source->at = text, '\0');
  position read;
  int boards = 0;
  for (; read_position(reader, &read); boards++) *board = position_board(&read);
  if (boards != 1) refuse(source, 0, "there must be one board");
  memcpy(error, source->error, ERROR_SIZE);
  free(reader);
  return !*error;
}
