// Faults planted in the count's own weights, folds and product, which the audit's route must catch.
#include "support/split_rig.h"
#include "support/support.h"

static enum {
  NO_FAULT,
  WRONG_WEIGHT,
  WRONG_ROW_FOLD,
  WRONG_COLUMN_FOLD,
  WRONG_PRODUCT,
  FAULTS
} fault;

extern __typeof__(nq_weight_under) __real_nq_weight_under;
extern __typeof__(nq_rows_fold) __real_nq_rows_fold;
extern __typeof__(nq_find_joined_pair) __real_nq_find_joined_pair;
extern __typeof__(nq_dot) __real_nq_dot;

// A tie of three is taken for a tie of four.
unsigned __wrap_nq_weight_under(const nq_symmetry *symmetry, bool stands_for_two, nq_set a,
                                nq_set b, nq_set c, nq_set d) {
  const unsigned thirds = __real_nq_weight_under(symmetry, stands_for_two, a, b, c, d);
  return fault == WRONG_WEIGHT && thirds == 8 ? 6 : thirds;
}

// The even rows are not reversed.
bool __wrap_nq_rows_fold(int width, int colour, uint16_t a, uint16_t b, uint16_t earlier_b,
                         uint16_t *earlier_a) {
  const bool folds = __real_nq_rows_fold(width, colour, a, b, earlier_b, earlier_a);
  if (fault == WRONG_ROW_FOLD) *earlier_a = a;
  return folds;
}

// The moving columns are not reversed.
void __wrap_nq_find_joined_pair(const nq_columns *fixed, const nq_columns *moving, int *in_fixed,
                                int *in_moving) {
  const int given = *in_moving;
  __real_nq_find_joined_pair(fixed, moving, in_fixed, in_moving);
  if (fault == WRONG_COLUMN_FOLD) *in_moving = given;
}

// The last term is left out.
void __wrap_nq_dot(nq_kernel kernel, nq_submatrix x, nq_submatrix y, int count, int from, int to,
                   nq_u128 sums[]) {
  __real_nq_dot(kernel, x, y, count, from, to - (fault == WRONG_PRODUCT), sums);
}

static void a_recount_catches_each_fault_and_is_touched_by_none(void **state) {
  const nq_board board = empty_board(14);
  for (fault = NO_FAULT; fault < FAULTS; fault++) {
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 0);
    uint64_t differing = 0;
    nq_u128 thirds = 0;
    for (uint64_t task = 0; task < rig.plan.scheme.tasks; task++) {
      const nq_u128 recounted = nq_split_engine.recount(&rig.worker, task);
      differing += nq_split_engine.count(&rig.worker, task) != recounted;
      thirds += recounted;
    }
    assert_int_equal(thirds, NQ_SPLIT_DENOMINATOR * 365596);
    assert_int_equal(differing > 0, fault != NO_FAULT);
    close_rig(&rig);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_recount_catches_each_fault_and_is_touched_by_none)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
