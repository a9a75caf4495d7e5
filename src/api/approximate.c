// nq_approximate: the number of solutions, by random walks.
#include "api/count_board.h"
#include "api/structs.h"
#include "sampling/walks.h"

nq_status nq_approximate(const nq_board *board, const nq_options *options,
                         nq_approximation *approximation) {
  if (!NQ_REACHES(approximation, is_thin)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_walks walks = {0};
  nq_status status = nq_options_import(&imported, options);
  imported.unique = 0;
  if (status == NQ_OK) status = nq_check_board(board, &imported);
  if (status == NQ_OK) {
    const double seconds = imported.seconds > 0 ? imported.seconds : 1;
    status = nq_take_walks(board, NQ_FIXED_ORDER, seconds * nq_walking_threads(&imported),
                           imported.seed ? *imported.seed : 0, &imported, &walks);
  }
  nq_export(approximation, &walks.estimate, sizeof walks.estimate);
  return status;
}
