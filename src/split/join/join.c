#include "split/join/join.h"

#include "util/costly_assert.h"

// The kernels need the lists to be in order. The dense kernel also needs each list to have at most
// NQ_MAX_DENSE_LIST placements, or its sums could overflow.
static bool lists_are_in_order(const nq_join *join) {
  uint64_t last = 0;
  long length = 0;
  for (long i = 0; i < join->count; i++) {
    const uint64_t list = join->moving[i] >> NQ_LIST_SHIFT;
    length = list == last ? length + 1 : 1;
    if (list < last || list >= (uint64_t)join->lists) return false;
    if (join->method == NQ_DENSE && length > NQ_MAX_DENSE_LIST) return false;
    last = list;
  }
  return true;
}

void nq_join_slab(const nq_join *join) {
  static nq_join_kernel *const dense[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_dense);
  static nq_join_kernel *const sparse[NQ_KERNELS] = NQ_KERNEL_TABLE(nq_join_sparse);
  assert(join->lists <= NQ_SLAB_LISTS && join->lists <= join->pending.stride);
  assert(join->first_list + join->lists <= join->matrix->stride);
  NQ_ASSERT_COSTLY(lists_are_in_order(join));
  if (join->count) (join->method == NQ_DENSE ? dense : sparse)[join->worker->kernel](join);
}
