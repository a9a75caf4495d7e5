// The half turn fixes eight solutions too many, which the division by 8 cannot notice.
#include "symmetry/unique.h"

nq_status __real_nq_count_turns(int, const nq_options *, nq_fixed *);

nq_status __wrap_nq_count_turns(int n, const nq_options *options, nq_fixed *fixed) {
  const nq_status status = __real_nq_count_turns(n, options, fixed);
  fixed->half_turn += 8;
  return status;
}
