// nq_list: lists all the solutions, or only those that come first among their own rotations and
// reflections.
#include "api/list_solutions.h"

#include "api/count_board.h"
#include "api/structs.h"
#include "backtrack/in_order.h"
#include "core/note.h"
#include "symmetry/unique.h"
#include "util/bits.h"

typedef struct {
  int n;
  nq_visitor *visit;
  void *context;
} class_filter;

static int visit_if_first(const int *columns, void *context) {
  const class_filter *filter = context;
  return nq_is_first_of_class(filter->n, columns) ? filter->visit(columns, filter->context) : 0;
}

// A later solution is the same as `last` down to some row, and is further to the right in that row.
// The lower that row is, the sooner the solution comes.
static nq_status list_after(const nq_board *board, const uint8_t *last, nq_kernel kernel,
                            const nq_options *options, nq_visitor *visit, void *context) {
  if (!last) return nq_list_solutions(board, kernel, options, visit, context);
  nq_board later = *board;
  for (int row = 0; row < board->n; row++) later.allowed[row] &= UINT32_C(1) << last[row];
  nq_status status = NQ_OK;
  for (int row = board->n - 1; row >= 0 && status == NQ_OK; row--) {
    later.allowed[row] = board->allowed[row] & ~nq_low_bits(last[row] + 1);
    if (later.allowed[row]) status = nq_list_solutions(&later, kernel, options, visit, context);
    later.allowed[row] = board->allowed[row];
  }
  return status;
}

nq_status nq_list_after(const nq_board *board, const uint8_t *last, const nq_options *options,
                        nq_visitor *visit, void *context) {
  if (!visit) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_kernel kernel;
  nq_status status = nq_options_copy(&imported, options); // unchecked, as most do not apply
  if (status == NQ_OK) status = nq_check_board(board, &imported);
  if (status == NQ_OK && nq_names_gpu(imported.kernel))
    return nq_note(&imported, NQ_BAD_ARGUMENT, "a GPU counts solutions, and cannot list them");
  if (status == NQ_OK) status = nq_kernel_find(imported.kernel, &kernel);
  if (status != NQ_OK) return status;
  if (!imported.unique) return list_after(board, last, kernel, &imported, visit, context);

  // A solution that begins in the right half comes after its mirror image.
  nq_board left = *board;
  left.allowed[0] &= nq_low_bits((board->n + 1) / 2);
  return list_after(&left, last, kernel, &imported, visit_if_first,
                    &(class_filter){board->n, visit, context});
}

nq_status nq_list(const nq_board *board, const nq_options *options, nq_visitor *visit,
                  void *context) {
  return nq_list_after(board, NULL, options, visit, context);
}
