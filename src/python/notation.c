// Lets the Python package read squares and boards just as the command does. These functions are
// only in the package's own library. If a text is bad, they return false and put the cause in
// `error`.
#include "formats/reader.h"
#include "formats/squares.h"

#include <stdlib.h>

NQ_API extern const int nq_python_error_size;
NQ_API void nq_python_apply_pairs(nq_board *board, bool blocks, const uint8_t *pairs, int count);
NQ_API bool nq_python_apply_names(nq_board *board, bool blocks, const char *text,
                                  char error[ERROR_SIZE]);
NQ_API bool nq_python_read_board(const char *text, nq_board *board, char error[ERROR_SIZE]);

const int nq_python_error_size = ERROR_SIZE;

// Blocks the squares, or else places queens on them. Each square is a row and then a column.
void nq_python_apply_pairs(nq_board *board, bool blocks, const uint8_t *pairs, int count) {
  for (; count > 0; count--, pairs += 2)
    (blocks ? nq_board_block : nq_board_place)(board, pairs[0], pairs[1]);
}

bool nq_python_apply_names(nq_board *board, bool blocks, const char *text, char error[ERROR_SIZE]) {
  position named = {.n = board->n};
  if (!mark_squares(text, blocks, board->n, blocks ? named.blocks : named.queens, error))
    return false;
  const nq_board left = position_board(&named);
  for (int row = 0; row < board->n; row++) board->allowed[row] &= left.allowed[row];
  return true;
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
