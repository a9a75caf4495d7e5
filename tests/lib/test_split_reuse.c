// The split engine's column folds and copied lists, against the work that they stand in for.
#include "support/split_rig.h"
#include "support/support.h"

#include <stdlib.h>

// ---- Column folds ----

static nq_u128 first_numerator(rig *rig, const nq_task *task, nq_shape shape) {
  const nq_set b = *task->set[NQ_ODD];
  shape.fixed_rows.count = 1;
  shape.second_section = 0;
  nq_window *window = open_shape(rig, shape);
  for (int colour = 0; colour < 2; colour++) {
    assert_int_equal(window->columns[colour].copied > 0, shape.folds);
    assert_int_equal(window->columns[colour].skipped > 0, shape.folds);
    nq_window_fill(window, colour, b.members, &rig->worker);
  }
  return numerator_of(rig, window, b);
}

// Returns the number of windows.
static int assert_folds_change_nothing(int n, uint64_t memory_bytes) {
  const nq_board board = empty_board(n);
  rig rig;
  open_rig(&rig, &board, fastest_kernel(), memory_bytes);
  const nq_task task = last_task(&rig);
  const nq_windows windows = windows_of(&rig, &task);
  long cells = 0;
  for (int i = 0; i < windows.count; i++) {
    nq_shape shape = nq_window_shape(&windows, i);
    cells += (long)shape.columns[0].count * shape.columns[1].count;
    assert_true(shape.folds);
    const nq_u128 folded = first_numerator(&rig, &task, shape);
    shape.folds = false;
    assert_true(folded > 0 && folded == first_numerator(&rig, &task, shape));
  }
  assert_int_equal(cells, task.tile->columns[0].count * task.tile->columns[1].count);
  close_rig(&rig);
  return windows.count;
}

static void folded_columns_change_no_count(void **state) {
  for (int n = 14; n <= 22; n += 2) assert_int_equal(assert_folds_change_nothing(n, 0), 1);
}

static void windows_that_are_cut_between_levels_still_fold(void **state) {
  assert_true(assert_folds_change_nothing(24, 18 << 20) > 1);
}

// A window that gives up its folds takes over twice as long. At N = 30 that befalls the layers with
// 11 queens or more on a side, which are the first 2% of the work.
static void the_largest_boards_keep_their_folds_in_500_megabytes(void **state) {
  for (int n = 26; n <= 30; n += 2) {
    const nq_board board = empty_board(n);
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 500 * 1000 * 1000);
    const double all = nq_total_cost(&rig.plan.costs);
    for (int percent = 3; percent < 100; percent++) {
      const nq_task task =
          nq_task_in_sections(rig.tiling, nq_task_at_cost(&rig.plan.costs, all * percent / 100));
      const nq_windows windows = windows_of(&rig, &task);
      assert_true(nq_window_shape(&windows, 0).folds);
    }
    close_rig(&rig);
  }
}

static nq_window *open_last_window(rig *rig) {
  const nq_board board = empty_board(14);
  open_rig(rig, &board, NQ_PORTABLE, 0);
  const nq_task task = last_task(rig);
  const nq_windows windows = windows_of(rig, &task);
  return open_window(rig, &windows, 0);
}

static void a_copied_count_gets_both_digits(void **state) {
  rig rig;
  nq_window *window = open_last_window(&rig);
  const nq_columns *fixed = &window->columns[1], *moving = &window->columns[0];
  nq_matrix *matrix = &window->colour[1].matrix;
  matrix->low[moving->tied] = NQ_DIGIT_LIMIT + 5; // the first count to be copied
  nq_matrix_carry(matrix, matrix->low + moving->tied, 1, &rig.watch);
  nq_cpu_backend.unfold(window, 1, 0, &rig.worker);
  assert_int_equal(nq_matrix_count(matrix, fixed->reversal[0], moving->count - moving->copied),
                   NQ_DIGIT_LIMIT + 5);
  close_rig(&rig);
}

static void a_skipped_count_gets_both_digits(void **state) {
  rig rig;
  nq_window *window = open_last_window(&rig);
  nq_matrix *matrix = &window->colour[0].matrix;
  uint16_t *const from = matrix->low + *window->colour[0].skipped_from;
  *from = NQ_DIGIT_LIMIT + 5;
  nq_matrix_carry(matrix, from, 1, &rig.watch);
  nq_cpu_backend.unfold(window, 0, 0, &rig.worker);
  assert_int_equal(nq_matrix_count(matrix, nq_first_skipped(window->columns), 0),
                   NQ_DIGIT_LIMIT + 5);
  close_rig(&rig);
}

// ---- Copied lists ----

enum { ROOM = 1 << 17 };

static int compare_words(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

static long list_sorted(nq_lister *lister, uint16_t columns, uint64_t tag, uint64_t *out) {
  nq_lister_start(lister, columns, tag);
  const long count = nq_lister_next(lister, NQ_PORTABLE, out, ROOM - NQ_LISTER_SLACK);
  assert_false(nq_lister_has_more(lister));
  qsort(out, (size_t)count, sizeof *out, compare_words);
  return count;
}

static void a_copied_list_is_the_one_that_a_search_finds(void **state) {
  static nq_lister lister;
  static nq_originals originals;
  static uint64_t first[ROOM], copied[ROOM], listed[ROOM];
  const uint64_t first_tag = UINT64_C(0xff) << NQ_LIST_SHIFT, tag = UINT64_C(3) << NQ_LIST_SHIFT;
  uint64_t random = 1;
  long compared = 0;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    const nq_lattice lattice = nq_lattice_of(&board, NQ_ODD, NQ_ODD);
    const int width = n / 2, queens = 1 + (int)nq_random_below(&random, NQ_MIN(width - 1, 9));
    nq_lister_set_rows(&lister, nq_rows_of(&lattice, random_set(width, queens, &random)),
                       NQ_AS_COLUMNS);
    const uint16_t set = random_set(width, queens, &random);
    nq_forget_originals(&originals, &lister.rows);
    nq_add_original(&originals,
                    (nq_original){set, first, list_sorted(&lister, set, first_tag, first)});

    for (uint32_t other = 1; other < 1U << width; other++) {
      const nq_original *original = nq_find_original(&originals, (uint16_t)other);
      if (other == set || other == nq_reversed(set, width)) assert_non_null(original);
      if (!original) continue;
      nq_copy_placements(&originals, original, (uint16_t)other, tag, copied);
      qsort(copied, (size_t)original->count, sizeof *copied, compare_words);
      assert_int_equal(list_sorted(&lister, (uint16_t)other, tag, listed), original->count);
      assert_memory_equal(copied, listed, (size_t)original->count * sizeof *copied);
      compared += original->count;
    }
  }
  assert_true(compared > 1000);
}

static void the_most_queens_are_all_moved(void **state) {
  static nq_originals originals;
  nq_rows rows = {.count = NQ_MAX_QUEENS, .width = NQ_MAX_WIDTH};
  for (int row = 0; row < rows.count; row++) rows.allowed[row] = UINT16_MAX;
  nq_forget_originals(&originals, &rows);
  const nq_original original = {0x2fff, &(uint64_t){0x070dba9876543210}, 1};
  uint64_t word;
  nq_copy_placements(&originals, &original, 0x2fff << 2, UINT64_C(9) << NQ_LIST_SHIFT, &word);
  assert_int_equal(word, 0x090fdcba98765432);
  nq_copy_placements(&originals, &original, 0xfff4, 0, &word);
  assert_int_equal(word, 0x0002456789abcdef);
}

static void nothing_is_copied_past_a_blocked_square(void **state) {
  static nq_originals originals;
  nq_forget_originals(&originals, &(nq_rows){.count = 2, .width = 4, .allowed = {0xf, 0xd}});
  nq_add_original(&originals, (nq_original){.columns = 0x5});
  assert_null(nq_find_original(&originals, 0xa));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(folded_columns_change_no_count),
      cmocka_unit_test(windows_that_are_cut_between_levels_still_fold),
      cmocka_unit_test(the_largest_boards_keep_their_folds_in_500_megabytes),
      cmocka_unit_test(a_copied_count_gets_both_digits),
      cmocka_unit_test(a_skipped_count_gets_both_digits),
      cmocka_unit_test(a_copied_list_is_the_one_that_a_search_finds),
      cmocka_unit_test(the_most_queens_are_all_moved),
      cmocka_unit_test(nothing_is_copied_past_a_blocked_square),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
