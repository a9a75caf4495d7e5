// The device's matrices against the CPU's. PoCL takes seconds to build each form of the join, so
// tests/slow/test_gpu_variants.c has most of them.
#include "support/driver.h"
#include "support/gpu_join.h"
#include "support/split_rig.h"
#include "support/support.h"

static void both_methods_match_for_few_queens(void **state) {
  for (int queens = 0; queens <= 4; queens++)
    for (int colour = 0; colour < 2; colour++) {
      assert_gpu_joins_as_cpu((gpu_join){queens, NQ_QUEUE, .colour = colour});
      assert_gpu_joins_as_cpu((gpu_join){queens, NQ_LONG_TALLY, .colour = colour});
    }
}

static void a_meeting_is_narrowed_only_when_it_is_refused(void **state) {
  assert_gpu_joins_as_cpu((gpu_join){5, .method = NQ_QUEUE});
  assert_int_equal(driver.refusals, 0);
  driver.local_bytes = 32 << 10;
  driver.unbuilt = "-DQUEENS=13 -DTEAM=4";
  assert_gpu_joins_as_cpu((gpu_join){13, .method = NQ_QUEUE});
  assert_int_equal(driver.refusals, 2); // once for each, however many slabs there are
}

static void a_small_work_group_tallies_half_a_block(void **state) {
  const int largest_group = test_device(0)->largest_group;
  test_device(0)->largest_group = 100;
  driver.unbuilt = "-DTEAM=4";
  assert_gpu_joins_as_cpu((gpu_join){8, .method = NQ_LONG_TALLY});
  test_device(0)->largest_group = largest_group;
  assert_int_equal(driver.refusals, 1);
}

// ---- Counts that are too large ----

// A slab can hold each moving placement many times over, which multiplies the cell's count.
static long copies = 1;

extern __typeof__(nq_lister_next) __real_nq_lister_next;

long __wrap_nq_lister_next(nq_lister *lister, nq_kernel kernel, uint64_t *out, long room) {
  const long listed = __real_nq_lister_next(lister, kernel, out, room);
  assert_true(copies == 1 || listed * copies < room);
  for (long i = listed; i < listed * copies; i++) out[i] = out[i - listed];
  return listed * copies;
}

// Of N=16, with 4 queens on each sub-lattice, and solutions of both colours.
static cell chosen;

static void choose_cell(rig *rig) {
  uint64_t random = 1;
  do
    chosen = (cell){random_set(8, 4, &random), random_set(8, 4, &random), random_set(8, 4, &random),
                    random_set(8, 4, &random)};
  while (plain_count(rig, 0, chosen) < 2 || plain_count(rig, 1, chosen) < 2);
}

// Fills the colour's cell with about so many hits in each of so many slabs, and returns its count.
static uint64_t fill_with(rig *rig, nq_window *window, int colour, long hits, int slabs) {
  const uint64_t once = plain_count(rig, colour, chosen);
  copies = hits / (long)once + 1;
  nq_window_fill(window, colour, chosen.b, &rig->worker);
  for (int i = 1; i < slabs; i++)
    nq_filler_add(window->colour[colour].filler, chosen.b, 0, 1, &window->buffers, &rig->worker);
  const uint64_t count = once * (uint64_t)(copies * slabs);
  copies = 1;
  nq_window_wait(window, &rig->worker);
  return count;
}

static long half_a_million_words(const nq_shape *shape, size_t scratch_bytes) { return 500000; }

static nq_window *open_roomy_cell(rig *rig, nq_method method) {
  const nq_board board = empty_board(16);
  open_gpu_rig(rig, &board, 0);
  static nq_backend roomy;
  roomy = *rig->backend;
  roomy.slab_words = half_a_million_words;
  rig->backend = &roomy;
  choose_cell(rig);
  nq_window *window = open_cell(rig, chosen);
  force_join(rig, window, method);
  return window;
}

static void counts_and_products_stay_exact_past_16_and_32_bits(void **state) {
  rig rig;
  nq_window *window = open_roomy_cell(&rig, NQ_LONG_TALLY);
  nq_u128 thirds = NQ_SPLIT_DENOMINATOR * 4;
  for (int colour = 0; colour < 2; colour++) {
    const uint64_t count = fill_with(&rig, window, colour, 65000, 3);
    assert_int_equal(count_in(&rig, window, colour, (nq_cell){0}), count);
    thirds *= count;
  }
  assert_true(numerator_of(&rig, window, (nq_set){0}) == thirds);
  close_rig(&rig);
}

static void assert_check_fails(nq_method method, long hits, int slabs) {
  rig rig;
  fill_with(&rig, open_roomy_cell(&rig, method), 0, hits, slabs);
  assert_int_equal(rig.watch.status, NQ_CHECK_FAILED);
  rig.watch.status = NQ_OK;
  close_rig(&rig);
}

static void a_pending_count_that_wraps_fails_the_check(void **state) {
  assert_check_fails(NQ_QUEUE, UINT16_MAX, 1);
  assert_check_fails(NQ_LONG_TALLY, UINT16_MAX, 1);
}

static void a_count_that_could_wrap_a_product_fails_the_check(void **state) {
  assert_check_fails(NQ_LONG_TALLY, 65000, 260);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(both_methods_match_for_few_queens, reset_driver),
      cmocka_unit_test_setup(a_meeting_is_narrowed_only_when_it_is_refused, reset_driver),
      cmocka_unit_test_setup(a_small_work_group_tallies_half_a_block, reset_driver),
      cmocka_unit_test_setup(counts_and_products_stay_exact_past_16_and_32_bits, reset_driver),
      cmocka_unit_test_setup(a_pending_count_that_wraps_fails_the_check, reset_driver),
      cmocka_unit_test_setup(a_count_that_could_wrap_a_product_fails_the_check, reset_driver),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
