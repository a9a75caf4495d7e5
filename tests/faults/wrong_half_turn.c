// The half turn fixes eight solutions too many, which the division by 8 cannot notice.
#include "symmetry/turns.h"

extern __typeof__(nq_count_fixed) __real_nq_count_fixed;

nq_status __wrap_nq_count_fixed(const nq_board *board, nq_turn turn, const nq_options *options,
                                uint64_t *count) {
  const nq_status status = __real_nq_count_fixed(board, turn, options, count);
  if (turn == NQ_HALF_TURN) *count += 8;
  return status;
}
