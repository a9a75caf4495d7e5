// The split engine's dot product is one too high for the first of its sums.
#include "split/join/matrix.h"

extern __typeof__(nq_dot) __real_nq_dot;

void __wrap_nq_dot(nq_kernel kernel, nq_submatrix x, nq_submatrix y, int count, int from, int to,
                   nq_u128 *sums) {
  __real_nq_dot(kernel, x, y, count, from, to, sums);
  ++*sums;
}
