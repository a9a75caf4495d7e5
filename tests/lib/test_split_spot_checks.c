// Faults planted in a tally, a fold and a carry, which a count must catch by itself. The boards
// have no known value, and one task gives no total to check.
#include "support/split_rig.h"
#include "support/support.h"

static enum { NO_FAULT, TALLY, ROW_FOLD, COLUMN_FOLD, CARRY } fault;

extern __typeof__(nq_join_slab) __real_nq_join_slab;
extern __typeof__(nq_rows_fold) __real_nq_rows_fold;
extern __typeof__(nq_find_joined_pair) __real_nq_find_joined_pair;
extern __typeof__(nq_matrix_carry) __real_nq_matrix_carry;
extern __typeof__(nq_task_in_sections) __real_nq_task_in_sections;
extern __typeof__(nq_shape_of) __real_nq_shape_of;

// The first quarter of the blocks is tallied a second time.
void __wrap_nq_join_slab(const nq_join *join) {
  __real_nq_join_slab(join);
  if (fault != TALLY || join->method == NQ_DENSE) return;
  nq_blocks some = *join->fixed;
  some.count /= 4;
  nq_join again = *join;
  again.fixed = &some;
  again.method = NQ_LONG_TALLY;
  __real_nq_join_slab(&again);
}

// The even rows are not reversed.
bool __wrap_nq_rows_fold(int width, int colour, uint16_t a, uint16_t b, uint16_t earlier_b,
                         uint16_t *earlier_a) {
  const bool folds = __real_nq_rows_fold(width, colour, a, b, earlier_b, earlier_a);
  if (fault == ROW_FOLD) *earlier_a = a;
  return folds;
}

// The count comes from the wrong moving list.
void __wrap_nq_find_joined_pair(const nq_columns *fixed, const nq_columns *moving, int *in_fixed,
                                int *in_moving) {
  __real_nq_find_joined_pair(fixed, moving, in_fixed, in_moving);
  if (fault == COLUMN_FOLD) *in_moving = 0;
}

// The high digit never gets it.
void __wrap_nq_matrix_carry(nq_matrix *matrix, uint16_t *low, int count, nq_watch *watch) {
  __real_nq_matrix_carry(matrix, low, count, watch);
  if (fault == CARRY) matrix->high[matrix->last_carry] = 0;
}

// Real tasks whose counts carry take hours, so at N = 32 every task is narrowed to a few cells, of
// which one does.
nq_task __wrap_nq_task_in_sections(const nq_tiling *tiling, uint64_t number) {
  static const nq_set c[] = {{.members = 0x007f}, {.members = 0xd909}}, d[] = {{.members = 0xb017}};
  static const nq_set a = {.level = 1, .members = 0xc463}, b = {.members = 0xc623};
  static _Thread_local nq_tile tiles[2] = {
      {.rows = {{&a, 1}, {&b, 1}}, .columns = {{c, 2}, {d, 1}}}, {.first_task = 1}};
  if (tiling->lattice[0][0].n < 32) return __real_nq_task_in_sections(tiling, number);
  tiles->layer = &tiling->layer[7];
  return (nq_task){.tile = tiles, .set = {{a}, {b}}, .sets = {1, 1}};
}

nq_shape __wrap_nq_shape_of(const nq_backend *backend, const nq_tiling *tiling,
                            const nq_task *task) {
  nq_shape shape = __real_nq_shape_of(backend, tiling, task);
  shape.folds &= tiling->lattice[0][0].n < 32;
  return shape;
}

// One of the first tasks of the layer that has most of the work, where they are still short.
static void assert_count_ends_with(int n, nq_status status) {
  const nq_board board = empty_board(n);
  nq_plan plan;
  const nq_options options = {.engine = "split", .threads = 1};
  assert_int_equal(nq_plan_for(&plan, &board, &options), NQ_OK);
  plan.memory = (nq_allotment){.scratch_bytes = 40 << 20, .store_bytes = 160 << 20, .stores = 1};
  const nq_tile *tile = ((const nq_tiling *)plan.scheme.description)->tile;
  while (tile->layer->k < 7 || tile->columns[NQ_ODD].count < 30) tile++;
  const nq_job job = nq_plan_job(&plan);
  nq_outcome outcome;
  assert_true(job.stores > 0);
  assert_int_equal(
      nq_run(&job, &(nq_hooks){.list = &tile->first_task, .listed = 1}, &options, &outcome),
      status);
  assert_true(outcome.work > 0 && (status == NQ_OK || outcome.numerator == 0));
  assert_int_equal(outcome.has_failed_task, status == NQ_CHECK_FAILED);
  assert_true(!outcome.has_failed_task || outcome.failed_task == tile->first_task);
  nq_plan_close(&plan);
}

static void a_short_task_of_30_catches_a_wrong_tally_and_wrong_folds(void **state) {
  for (fault = NO_FAULT; fault <= COLUMN_FOLD; fault++)
    assert_count_ends_with(30, fault == NO_FAULT ? NQ_OK : NQ_CHECK_FAILED);
}

static void a_task_of_32_catches_a_lost_carry(void **state) {
  fault = NO_FAULT;
  assert_count_ends_with(32, NQ_OK);
  fault = CARRY;
  assert_count_ends_with(32, NQ_CHECK_FAILED);
}

// Here the checks have only what the work earns them. Without them the count would take minutes.
static void a_smaller_count_fails_in_its_first_tasks(void **state) {
  nq_board board = empty_board(23);
  nq_board_block(&board, 3, 5);
  nq_result result = NQ_RESULT_INIT;
  const nq_options options = options_for("split", fastest_kernel(), 1);
  fault = TALLY;
  assert_int_equal(nq_count(&board, &options, &result), NQ_CHECK_FAILED);
  assert_count_equal(result.count, "0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_short_task_of_30_catches_a_wrong_tally_and_wrong_folds),
      cmocka_unit_test(a_task_of_32_catches_a_lost_carry),
      cmocka_unit_test(a_smaller_count_fails_in_its_first_tasks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
