// nq_list: all the solutions, or the first of each class.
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

nq_status nq_list(const nq_board *board, const nq_options *options, nq_visitor *visit,
                  void *context) {
  if (!visit) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_kernel kernel;
  nq_status status = nq_options_copy(&imported, options); // unchecked, as most do not apply
  if (status == NQ_OK) status = nq_check_board(board, &imported);
  if (status == NQ_OK && nq_names_gpu(imported.kernel))
    return nq_note(&imported, NQ_BAD_ARGUMENT, "a GPU counts solutions, and cannot list them");
  if (status == NQ_OK) status = nq_kernel_find(imported.kernel, &kernel);
  if (status != NQ_OK) return status;
  if (!imported.unique) return nq_list_solutions(board, kernel, &imported, visit, context);

  // A solution that begins in the right half comes after its mirror image.
  nq_board left = *board;
  left.allowed[0] &= nq_low_bits((board->n + 1) / 2);
  return nq_list_solutions(&left, kernel, &imported, visit_if_first,
                           &(class_filter){board->n, visit, context});
}
