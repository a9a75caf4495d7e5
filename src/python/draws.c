// A call back into Python for each random solution would cost more than drawing it, so the draws
// are gathered here and handed over together.
#include "nqueens.h"

// As nq_list_random, but it writes the draws to `solutions`, as a byte for each row.
NQ_API nq_status nq_python_draw(const nq_board *board, uint64_t draws, uint8_t *solutions,
                                const nq_options *options, nq_result *result);

typedef struct {
  int n;
  uint8_t *end;
} gathered;

static int add_draw(const int *columns, void *context) {
  gathered *draws = context;
  for (int row = 0; row < draws->n; row++) *draws->end++ = (uint8_t)columns[row];
  return 0;
}

nq_status nq_python_draw(const nq_board *board, uint64_t draws, uint8_t *solutions,
                         const nq_options *options, nq_result *result) {
  gathered so_far = {.n = board->n};
  so_far.end = solutions;
  return nq_list_random(board, draws, options, add_draw, &so_far, result);
}
