// The split engine's joins, cell by cell, against the plain enumeration.
#include "support/split_rig.h"
#include "support/support.h"

#include <string.h>

static const nq_cell ONLY_CELL = {0};

static nq_u128 check_row_sets(rig *rig, nq_window *window, int row_set, nq_set a, nq_set b) {
  const nq_columns *columns = window->columns;
  nq_u128 thirds = 0;
  for (int i = 0; i < columns[0].count; i++)
    for (int j = 0; j < columns[1].count; j++) {
      const nq_set c = columns[0].set[i], d = columns[1].set[j];
      uint64_t product = nq_cell_weight(rig->tiling, window->shape.layer, a, b, c, d);
      for (int colour = 0; colour < 2; colour++) {
        const uint64_t plain =
            plain_count(rig, colour, (cell){a.members, b.members, c.members, d.members});
        assert_int_equal(count_in(rig, window, colour, (nq_cell){row_set, {i, j}}), plain);
        product *= plain;
      }
      thirds += product;
    }
  return thirds;
}

static nq_u128 check_step(rig *rig, nq_window *window, nq_set b) {
  nq_u128 thirds = 0;
  for (int i = 0; i < window->shape.fixed_rows.count; i++)
    thirds += check_row_sets(rig, window, i, window->shape.fixed_rows.set[i], b);
  assert_true(numerator_of(rig, window, b) == thirds);
  return thirds;
}

// Every pair of row sets is filled afresh here, so the task's own count also tests the reuse after
// a fold.
static nq_u128 check_task(rig *rig, uint64_t number, nq_method method) {
  const nq_task task = nq_task_of(rig->tiling, number);
  const nq_windows windows = windows_of(rig, &task);
  nq_u128 thirds = 0;
  for (int w = 0; w < windows.count; w++) {
    nq_window *window = open_window(rig, &windows, w);
    force_join(rig, window, method);
    for (const nq_set *b = task.set[NQ_ODD]; b < task.set[NQ_ODD] + task.sets[NQ_ODD]; b++) {
      for (int colour = 0; colour < 2; colour++)
        nq_window_fill(window, colour, b->members, &rig->worker);
      thirds += check_step(rig, window, *b);
    }
  }
  assert_true(nq_split_engine.count(&rig->worker, number) == thirds);
  return thirds;
}

static void check_board(const nq_board *board) {
  const uint64_t solutions = count_with(board, "naive", NQ_PORTABLE, 1);
  FOR_EACH_KERNEL(kernel) {
    rig rig;
    open_rig(&rig, board, kernel, SMALL_MEMORY);
    FOR_EACH_METHOD(method) {
      nq_u128 thirds = 0;
      for (uint64_t task = 0; task < rig.plan.scheme.tasks; task++)
        thirds += check_task(&rig, task, method);
      assert_int_equal(thirds, NQ_SPLIT_DENOMINATOR * solutions);
    }
    close_rig(&rig);
  }
}

static void every_cell_of_small_boards_matches(void **state) {
  uint64_t random = 1;
  for (int n = 1; n <= 12; n++) {
    const nq_board empty = empty_board(n), blocked = blocked_board(NQ_MIN(n, 10), 15, &random);
    const nq_board placed = nearly_full_board(n + 20, NQ_MIN(n, 9), &random);
    check_board(&empty);
    check_board(&blocked);
    check_board(&placed);
  }
}

static cell random_cell(int n, int k, uint64_t *random) {
  cell cell;
  cell.a = random_set((n + 1) / 2, k, random);
  cell.b = random_set(n / 2, k - n % 2, random);
  cell.c = random_set((n + 1) / 2, k, random);
  cell.d = random_set(n / 2, k - n % 2, random);
  return cell;
}

static void assert_joins_give(int n, cell cell, int colour, uint64_t expected) {
  const nq_board board = empty_board(n);
  FOR_EACH_KERNEL(kernel) {
    rig rig;
    open_rig(&rig, &board, kernel, SMALL_MEMORY);
    nq_window *window = open_cell(&rig, cell);
    FOR_EACH_METHOD(method) {
      force_join(&rig, window, method);
      nq_window_fill(window, colour, cell.b, &rig.worker);
      assert_int_equal(count_in(&rig, window, colour, ONLY_CELL), expected);
    }
    close_rig(&rig);
  }
}

static uint64_t check_cell(int n, cell cell, int colour) {
  const nq_board board = empty_board(n);
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, SMALL_MEMORY);
  const uint64_t plain = plain_count(&rig, colour, cell);
  close_rig(&rig);
  assert_joins_give(n, cell, colour, plain);
  return plain;
}

static void sampled_cells_of_every_size_match(void **state) {
  uint64_t random = 2;
  for (int n = 13; n <= NQ_MAX_N; n++)
    for (int colour = 0; colour < 2; colour++)
      while (!check_cell(n, random_cell(n, (n + 2) / 4, &random), colour)) continue;
}

// The worked example of docs/split.md.
static void the_example_cell_has_the_counts_that_the_manual_gives(void **state) {
  const cell example = {0xe, 0x9, 0x15, 0x6};
  assert_int_equal(check_cell(9, example, 0), 2);
  assert_int_equal(check_cell(9, example, 1), 2);
}

static void real_cells_pass_the_signed_and_unsigned_limits(void **state) {
  assert_in_range(check_cell(32, (cell){0xc463, 0xc623, 0xd909, 0xb017}, 0), INT16_MAX + 1,
                  UINT16_MAX);
  assert_true(check_cell(32, (cell){0xe04f, 0xc723, 0x8aa7, 0xf80d}, 0) > UINT16_MAX);
}

// A fill adds to the matrix, so repeats drive a cell as high as we like.
static void products_stay_exact_past_both_limits(void **state) {
  const nq_board board = empty_board(28);
  const cell cell = {0x2a15, 0x03ac, 0x2c23, 0x3107};
  FOR_EACH_KERNEL(kernel) {
    FOR_EACH_METHOD(method) {
      rig rig;
      open_rig(&rig, &board, kernel, SMALL_MEMORY);
      nq_window *window = open_cell(&rig, cell);
      force_join(&rig, window, method);
      uint64_t once[2], count[2];
      for (int colour = 0; colour < 2; colour++) {
        nq_window_fill(window, colour, cell.b, &rig.worker);
        once[colour] = count[colour] = count_in(&rig, window, colour, ONLY_CELL);
        assert_true(once[colour] > 0);
      }
      const nq_set untied = {0};
      while (count[0] <= 2 * UINT16_MAX) {
        nq_filler_add(window->colour[0].filler, cell.b, 0, 1, &window->buffers, &rig.worker);
        count[0] += once[0];
        assert_int_equal(count_in(&rig, window, 0, ONLY_CELL), count[0]);
        assert_int_equal(numerator_of(&rig, window, untied),
                         NQ_SPLIT_DENOMINATOR * 4 * count[0] * count[1]);
      }
      close_rig(&rig);
    }
  }
}

static bool survivors_have_room = true;
extern __typeof__(nq_join_slab) __real_nq_join_slab;

void __wrap_nq_join_slab(const nq_join *join) {
  nq_join changed = *join;
  if (!survivors_have_room) changed.survivor_words = 0;
  __real_nq_join_slab(&changed);
}

static nq_matrix static_matrix(long fixed_lists, int moving_lists) {
  static _Alignas(64) uint16_t digits[2][320 * 320];
  nq_matrix matrix = nq_matrix_of(fixed_lists, moving_lists);
  assert_true(nq_digit_bytes(&matrix) <= sizeof *digits);
  matrix.low = digits[0];
  matrix.high = digits[1];
  nq_matrix_clear(&matrix);
  return matrix;
}

// The tables then need the entries on that diagonal too.
static void a_sieve_with_no_room_drops_no_hit(void **state) {
  const nq_board board = empty_board(22);
  rig rig;
  open_rig(&rig, &board, fastest_kernel(), 0);
  const uint64_t last = rig.plan.scheme.tasks - 1;
  const nq_u128 expected = nq_split_engine.count(&rig.worker, last);
  const uint64_t meetings = rig.worker.work;
  survivors_have_room = false;
  assert_true(expected > 0 && nq_split_engine.count(&rig.worker, last) == expected);
  survivors_have_room = true;
  assert_true(rig.worker.work > 2 * meetings);
  close_rig(&rig);
}

// The worst case for every carry: a whole block in one list, and every pair a hit.
static void one_meeting_can_carry_many_times(void **state) {
  static _Alignas(64) uint64_t diagonals[2 * NQ_BLOCK], moving[NQ_MAX_DENSE_LIST + 8];
  static nq_plane table[NQ_TABLE_SIZE];
  static nq_hits hits;
  static uint32_t counts_at[NQ_BLOCK];
  static uint8_t pending[NQ_CACHE_LINE];
  memset(diagonals, 0xff, sizeof diagonals); // sliced: every placement is off every diagonal
  const nq_blocks block = {diagonals, counts_at, &(nq_key){.count = 0}, .count = 1};
  FOR_EACH_KERNEL(kernel) {
    FOR_EACH_METHOD(method) {
      // These leave a tally with all its digits set, or with none.
      for (long meetings = NQ_MAX_DENSE_LIST - 1; meetings <= NQ_MAX_DENSE_LIST; meetings++) {
        nq_matrix matrix = static_matrix(1, 1);
        const nq_join join = {.worker = &(nq_worker){.kernel = kernel, .watch = &(nq_watch){0}},
                              .method = method,
                              .fixed = &block,
                              .fixed_lists = 1,
                              .matrix = &matrix,
                              .rows = &(nq_rows){.count = 1, .width = 1, .allowed = {1}},
                              .moving = moving,
                              .count = meetings,
                              .lists = 1,
                              .tables = {{table}},
                              .pending = {pending, sizeof pending},
                              .hits = &hits};
        nq_join_slab(&join);
        assert_int_equal(nq_matrix_count(&matrix, 0, 0), NQ_BLOCK * meetings);
      }
    }
  }
}

// Small boards have too few column sets to fill a tally, or to need a second slab.
static void every_method_fills_a_wide_matrix_alike(void **state) {
  const nq_board board = empty_board(22);
  FOR_EACH_KERNEL(kernel) {
    rig rig;
    open_rig(&rig, &board, kernel, SMALL_MEMORY);
    const nq_task task = last_task(&rig);
    const nq_windows windows = windows_of(&rig, &task);
    nq_shape shape = nq_window_shape(&windows, 0);
    shape.fixed_rows.count = 1;
    shape.second_section = 0;
    shape.columns[NQ_ODD].count = 5;
    shape.folds = false;
    const nq_set b = *task.set[NQ_ODD];
    nq_window *window = open_shape(&rig, shape);
    assert_true(shape.columns[NQ_EVEN].count > NQ_SLAB_LISTS);
    nq_u128 thirds = 0;
    for (int narrow = 0; narrow < 2; narrow++) {
      if (narrow) window->buffers.slab_words = 400; // about five lists
      FOR_EACH_METHOD(method) {
        force_join(&rig, window, method);
        for (int colour = 0; colour < 2; colour++)
          nq_window_fill(window, colour, b.members, &rig.worker);
        if (!thirds) thirds = check_step(&rig, window, b);
        assert_true(thirds > 0);
        assert_true(numerator_of(&rig, window, b) == thirds);
      }
    }
    close_rig(&rig);
  }
}

static void the_largest_digits_multiply_exactly(void **state) {
  enum { SIDE = 300 };
  const nq_u128 digit = NQ_DIGIT_LIMIT - 1;
  nq_matrix matrix = static_matrix(SIDE, SIDE);
  for (long i = 0; i < SIDE * matrix.stride; i++) matrix.low[i] = (uint16_t)digit;
  FOR_EACH_KERNEL(kernel) {
    nq_u128 sums[SIDE];
    nq_dot(kernel, (nq_submatrix){&matrix, 0}, (nq_submatrix){&matrix, 0}, SIDE, 3, SIDE, sums);
    for (int i = 0; i < SIDE; i++) assert_true(sums[i] == digit * digit * (SIDE - 3));
  }
}

static void a_cell_past_both_digits_fails_the_check(void **state) {
  nq_matrix matrix = static_matrix(1, 1);
  nq_watch watch = {0};
  for (int carries = 1; carries <= NQ_DIGIT_LIMIT; carries++) {
    assert_int_equal(watch.status, NQ_OK);
    *matrix.low = NQ_DIGIT_LIMIT;
    nq_matrix_carry(&matrix, matrix.low, 1, &watch);
  }
  assert_int_equal(watch.status, NQ_CHECK_FAILED);
}

// With 9 queens, one column set has over ten thousand placements on either side.
static void a_cell_too_large_for_the_memory_is_counted_in_parts(void **state) {
  const nq_board board = empty_board(32);
  const cell cell = {0xc58f, 0xe54b, 0xb49b, 0xf417};
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, SMALL_MEMORY);
  nq_window *window = open_cell(&rig, cell);
  nq_window_fill(window, 0, cell.b, &rig.worker);
  const uint32_t whole = count_in(&rig, window, 0, ONLY_CELL);
  assert_true(whole > 0);

  load_of(window, 0, 0)->blocks.capacity = window->buffers.spare.capacity = 3;
  window->buffers.slab_words = 5000;
  FOR_EACH_METHOD(method) {
    force_join(&rig, window, method);
    assert_false(holds_all(load_of(window, 0, 0)));
    nq_window_fill(window, 0, cell.b, &rig.worker);
    assert_int_equal(count_in(&rig, window, 0, ONLY_CELL), whole);
  }
  close_rig(&rig);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_cell_of_small_boards_matches),
      cmocka_unit_test(sampled_cells_of_every_size_match),
      cmocka_unit_test(the_example_cell_has_the_counts_that_the_manual_gives),
      cmocka_unit_test(real_cells_pass_the_signed_and_unsigned_limits),
      cmocka_unit_test(products_stay_exact_past_both_limits),
      cmocka_unit_test(a_sieve_with_no_room_drops_no_hit),
      cmocka_unit_test(one_meeting_can_carry_many_times),
      cmocka_unit_test(every_method_fills_a_wide_matrix_alike),
      cmocka_unit_test(the_largest_digits_multiply_exactly),
      cmocka_unit_test(a_cell_past_both_digits_fails_the_check),
      cmocka_unit_test(a_cell_too_large_for_the_memory_is_counted_in_parts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
