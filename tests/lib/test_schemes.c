// Journals outlive releases, so under one scheme's name each task keeps its number and its count.
// The digests record the schemes as released. A scheme that must change takes a new name.
#include "core/run/plan.h"
#include "split/scheme/schemes.h"
#include "split/scheme/tiling.h"
#include "support/support.h"

static uint64_t mixed(uint64_t digest, uint64_t value) {
  uint64_t state = digest ^ value;
  return nq_random(&state);
}

static nq_plan plan_for(const char *engine, const nq_board *board, const char *scheme) {
  nq_options options = options_for(engine, NQ_PORTABLE, 1);
  options.scheme = scheme;
  nq_plan plan;
  assert_int_equal(nq_plan_for(&plan, board, &options), NQ_OK);
  assert_string_equal(plan.scheme.name, scheme);
  return plan;
}

static uint64_t digest_of_counts(const char *engine, const nq_board *board, const char *scheme) {
  nq_plan plan = plan_for(engine, board, scheme);
  nq_watch watch = {0};
  nq_worker worker = nq_plan_worker(&plan);
  assert_true(nq_worker_open(&worker, &watch));
  uint64_t digest = 0;
  for (uint64_t task = 0; task < plan.scheme.tasks; task++)
    digest = mixed(digest, (uint64_t)plan.engine->count(&worker, task));
  nq_worker_close(&worker);
  nq_plan_close(&plan);
  return digest;
}

static uint64_t digest_of_plan_sizes(const char *engine, const char *scheme) {
  uint64_t digest = 0;
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    nq_plan plan = plan_for(engine, &board, scheme);
    digest = mixed(digest, plan.scheme.tasks);
    nq_plan_close(&plan);
  }
  return digest;
}

static void prefixes_are_frozen(void **state) {
  nq_board board = empty_board(9);
  assert_int_equal(digest_of_counts("bitboard", &board, "mirrored-prefix-1"), 0xb40c421e60535f0b);
  nq_board_block(&board, 0, 2);
  static const char *const engines[] = {"naive", "permutation", "vector"};
  for (size_t i = 0; i < NQ_LENGTH(engines); i++)
    assert_int_equal(digest_of_counts(engines[i], &board, "prefix-1"), 0x5f3a29ef9a519f93);
  assert_int_equal(digest_of_plan_sizes("naive", "prefix-1"), 0xa3effcc50f13a982);
}

static void frames_are_frozen(void **state) {
  const nq_board board = empty_board(11);
  assert_int_equal(digest_of_counts("vector", &board, "frames-1"), 0x543aeeb6d96b4304);
  assert_int_equal(digest_of_plan_sizes("vector", "frames-1"), 0xdc429fdad16a677f);
}

// A sum, since the order of the sets within a task is free to change.
static uint64_t digest_of_sets(nq_sets sets, uint32_t level_of_a) {
  uint64_t digest = 0;
  for (const nq_set *set = sets.set; set < sets.set + sets.count; set++)
    digest += mixed(set->members, (uint64_t)(set->level == level_of_a) << 16);
  return digest;
}

// Large boards cannot be counted here, so this takes in the cells of each tile's last task, and
// which of them tie.
static uint64_t digest_of_tiles(const nq_scheme_kind *kind, const nq_board *board) {
  nq_scheme scheme;
  uint64_t digest = nq_scheme_open(&scheme, kind, board);
  const nq_tiling *tiling = scheme.description;
  for (const nq_tile *tile = tiling->tile; tile < tiling->tile + tiling->tiles; tile++) {
    if (!nq_tasks_in(tile)) continue;
    const nq_task task = nq_task_of(tiling, tile[1].first_task - 1);
    const uint32_t level = task.set[NQ_EVEN]->level;
    digest = mixed(digest, tile[1].first_task);
    for (int parity = 0; parity < 2; parity++) {
      const nq_sets columns = tile->columns[parity];
      digest = mixed(digest, digest_of_sets(nq_task_rows(&task, parity), level));
      digest = mixed(digest, (uint64_t)columns.count);
      if ((tile - tiling->tile) % 16 == 0) digest = mixed(digest, digest_of_sets(columns, level));
    }
  }
  nq_scheme_close(&scheme);
  return digest;
}

static uint64_t digest_of_empty_boards(const nq_scheme_kind *kind, int first_n, int last_n) {
  uint64_t digest = 0;
  for (int n = first_n; n <= last_n; n++) {
    nq_board board;
    nq_board_init(&board, n);
    digest = mixed(digest, digest_of_tiles(kind, &board));
  }
  return digest;
}

// Each number of open rows has its own sizes, on boards of either parity. Blocked diagonals keep
// all the symmetries, and a queen off them keeps none.
static uint64_t digest_of_other_boards(const nq_scheme_kind *kind) {
  uint64_t digest = 0;
  for (int n = 18; n <= NQ_MAX_N; n++) {
    nq_board blocked, placed;
    nq_board_init(&blocked, n);
    placed = blocked;
    nq_board_place(&placed, 0, 1);
    for (int i = 0; i < n; i++) blocked.allowed[i] &= ~(1U << i | 1U << (n - 1 - i));
    digest = mixed(digest, digest_of_tiles(kind, &blocked));
    digest = mixed(digest, digest_of_tiles(kind, &placed));
  }
  return digest;
}

static void split_1_is_frozen(void **state) {
  const nq_board even = empty_board(16), odd = empty_board(15);
  nq_board narrowed = empty_board(14);
  nq_board_place(&narrowed, 3, 5);
  nq_board_block(&narrowed, 0, 0);
  assert_int_equal(digest_of_counts("split", &even, "split-1"), 0xea520c1f2be9c44e);
  assert_int_equal(digest_of_counts("split", &odd, "split-1"), 0xb739fa696baa9aa9);
  assert_int_equal(digest_of_counts("split", &narrowed, "split-1"), 0x94d29f3012f5dd62);
  assert_int_equal(digest_of_empty_boards(&nq_split_1, 1, NQ_MAX_N), 0x715c9aff81fbcbd8);
  assert_int_equal(digest_of_other_boards(&nq_split_1), 0xc5f5f05394044ded);
}

static void split_2_is_frozen(void **state) {
  nq_board even = empty_board(14), odd = empty_board(13);
  for (int i = 0; i < even.n; i++) nq_board_block(&even, i, i);
  nq_board_place(&odd, 6, 6);
  assert_int_equal(digest_of_counts("split", &even, "split-2"), 0x1b33ea5b8c9b4e58);
  assert_int_equal(digest_of_counts("split", &odd, "split-2"), 0x61b39f94e7695c5f);
  assert_int_equal(digest_of_empty_boards(&nq_split_2, 1, NQ_MAX_N), 0x80fde04ee8079d7f);
  assert_int_equal(digest_of_other_boards(&nq_split_2), 0x73c64829fc617deb);
}

static void split_3_is_frozen_and_is_the_default_where_it_differs(void **state) {
  assert_int_equal(digest_of_empty_boards(&nq_split_3, 1, NQ_MAX_N), 0x99022bd150d353ac);
  assert_int_equal(digest_of_other_boards(&nq_split_3), 0x73c64829fc617deb);
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    const bool differs =
        digest_of_tiles(&nq_split_3, &board) != digest_of_tiles(&nq_split_2, &board);
    assert_int_equal(differs, n == 30 || n == 32);
    assert_ptr_equal(nq_scheme_kind_for(nq_engine_named("split"), NULL, &board),
                     differs ? &nq_split_3 : &nq_split_2);
  }
}

// So each layer has the same subtotal in both.
static void the_split_schemes_have_the_same_tasks_on_empty_boards_to_21(void **state) {
  assert_int_equal(digest_of_empty_boards(&nq_split_1, 1, 21),
                   digest_of_empty_boards(&nq_split_2, 1, 21));
  assert_int_not_equal(digest_of_empty_boards(&nq_split_1, 22, 22),
                       digest_of_empty_boards(&nq_split_2, 22, 22));
  for (int n = 15; n <= 16; n++) {
    const nq_board board = empty_board(n);
    assert_int_equal(digest_of_counts("split", &board, "split-1"),
                     digest_of_counts("split", &board, "split-2"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(prefixes_are_frozen),
      cmocka_unit_test(frames_are_frozen),
      cmocka_unit_test(split_1_is_frozen),
      cmocka_unit_test(split_2_is_frozen),
      cmocka_unit_test(split_3_is_frozen_and_is_the_default_where_it_differs),
      cmocka_unit_test(the_split_schemes_have_the_same_tasks_on_empty_boards_to_21),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
