#include "core/scheme.h"

#include "core/board.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool nq_scheme_covers(const nq_scheme_kind *kind, const nq_board *board) {
  return !kind->covers || kind->covers(board);
}

nq_status nq_scheme_open(nq_scheme *scheme, const nq_scheme_kind *kind, const nq_board *board) {
  assert(nq_board_is_valid(board) && nq_scheme_covers(kind, board));
  *scheme = (nq_scheme){.name = kind->name, .board.n = board->n, .denominator = 1};
  // A caller may leave anything in the masks past the last row.
  memcpy(scheme->board.allowed, board->allowed, (size_t)board->n * sizeof *board->allowed);
  return kind->open(scheme);
}

void nq_scheme_close(nq_scheme *scheme) {
  free(scheme->description);
  scheme->description = NULL;
}
