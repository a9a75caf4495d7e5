// The split engine's tasks: what they add up to, how large they are, and the memory they take.
#include "split/window/time_model.h"
#include "support/split_rig.h"
#include "support/support.h"

static void totals_match_with_every_kernel(void **state) {
  static const uint64_t a000170[] = {[15] = 2279184, 14772512, 95815104, 666090624};
  FOR_EACH_KERNEL(kernel) {
    for (int n = 15; n <= 18; n++) {
      const nq_board board = empty_board(n);
      assert_int_equal(count_with(&board, "split", kernel, 3), a000170[n]);
    }
  }
}

static void narrowed_boards_agree_with_vector(void **state) {
  uint64_t random = 1;
  for (int n = 13; n <= NQ_MAX_N; n++) {
    const nq_board board =
        n <= 17 ? blocked_board(n, 8 * (n - 12), &random) : nearly_full_board(n, 16, &random);
    const uint64_t expected = count_with(&board, "vector", fastest_kernel(), 2);
    assert_true(expected > 0);
    FOR_EACH_KERNEL(kernel) { assert_int_equal(count_with(&board, "split", kernel, 2), expected); }
  }
}

static void recounts_agree_task_by_task(void **state) {
  uint64_t random = 2;
  const nq_board boards[] = {empty_board(1),
                             empty_board(12),
                             empty_board(13),
                             empty_board(14),
                             blocked_board(12, 10, &random),
                             nearly_full_board(31, 12, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    rig rig;
    open_rig(&rig, &boards[i], NQ_PORTABLE, 0);
    for (uint64_t task = 0; task < rig.plan.scheme.tasks; task++)
      assert_true(nq_split_engine.recount(&rig.worker, task) ==
                  nq_split_engine.count(&rig.worker, task));
    close_rig(&rig);
  }
}

// The plain enumeration reads the plan's board and the join the scheme's, so make them differ.
static void a_recount_notices_a_wrong_cell(void **state) {
  const nq_board board = empty_board(12);
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, 0);
  rig.plan.scheme.board.allowed[5] = 0x00f;
  for (uint64_t task = 0; task < rig.plan.scheme.tasks && !nq_watch_has_ended(&rig.watch); task++)
    nq_split_engine.recount(&rig.worker, task);
  assert_int_equal(rig.watch.status, NQ_CHECK_FAILED);
  rig.watch.status = NQ_OK;
  close_rig(&rig);
}

static int count_windows(const rig *rig, uint64_t number) {
  const nq_task task = nq_task_of(rig->tiling, number);
  return windows_of(rig, &task).count;
}

static void smaller_windows_change_no_count(void **state) {
  for (int n = 21; n <= 22; n++) {
    const nq_board board = empty_board(n);
    rig ample, scant;
    open_rig(&ample, &board, fastest_kernel(), 0);
    open_rig(&scant, &board, fastest_kernel(), NQ_LEAST_SCRATCH + ample.plan.scheme_bytes);
    int cut = 0;
    for (uint64_t task = 0; task < ample.plan.scheme.tasks; task += ample.plan.scheme.tasks / 5) {
      cut += count_windows(&scant, task) > 1;
      assert_true(nq_split_engine.count(&scant.worker, task) ==
                  nq_split_engine.count(&ample.worker, task));
    }
    assert_true(cut >= 2);
    close_rig(&ample);
    close_rig(&scant);
  }
}

static void memory_stays_within_the_stated_limits(void **state) {
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 0);
    // A tile that takes several windows is loaded again for every task.
    for (uint64_t group = 0; group < rig.plan.costs.groups && n <= 24; group++)
      assert_true(count_windows(&rig, nq_group_start(&rig.plan.costs, group)) <= 1);
    assert_int_equal(
        nq_plan_equip(&rig.plan, &(nq_options){.threads = 1, .memory_bytes = UINT64_MAX}), NQ_OK);
    assert_true(nq_plan_memory(&rig.plan) <= (n <= 22   ? 129
                                              : n <= 27 ? 2010
                                                        : 5510) *
                                                 UINT64_C(1000000));
    close_rig(&rig);
  }
}

static void threads_share_fewer_stores_within_any_cap(void **state) {
  const nq_board board = empty_board(30);
  nq_plan plan;
  assert_int_equal(nq_plan_choose(&plan, &board, &(nq_options){0}), NQ_OK);
  for (uint64_t gigabytes = 6; gigabytes < 400; gigabytes *= 4) {
    const nq_options options = {.threads = 32, .memory_bytes = gigabytes * 1000000000};
    assert_int_equal(nq_plan_equip(&plan, &options), NQ_OK);
    assert_int_equal(plan.threads, 32);
    assert_in_range(plan.memory.stores, 2, 24);
    assert_true(nq_plan_memory(&plan) <= options.memory_bytes);
  }
  // An audit's windows share less, and with too few stores its threads would wait.
  const int for_count = plan.memory.stores;
  plan.recounts = true;
  assert_int_equal(nq_plan_equip(&plan, &(nq_options){.threads = 32, .memory_bytes = UINT64_MAX}),
                   NQ_OK);
  assert_true(plan.memory.stores > for_count);
  nq_plan_close(&plan);
}

// Rows that lie far apart have twice the placements. A colour that overflows is ten times as slow.
static void the_tiles_with_the_longest_lists_fit_their_windows(void **state) {
  for (int n = 25; n <= 29; n += 2) {
    const nq_board board = empty_board(n);
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 16 << 20);
    const nq_tile *longest = rig.tiling->tile;
    double most = 0;
    for (const nq_tile *tile = rig.tiling->tile; tile < rig.tiling->tile + rig.tiling->tiles;
         tile++) {
      const nq_side ee = {&rig.tiling->lattice[0][0], .queens = tile->layer->k};
      const double excess = nq_list_length(&ee, tile->rows[NQ_EVEN]) / nq_mean_list_length(&ee);
      if (ee.queens != 9 || excess < most) continue;
      longest = tile;
      most = excess;
    }
    assert_true(most > 1.3);
    const nq_task task = nq_task_of(rig.tiling, longest->first_task);
    const nq_windows windows = windows_of(&rig, &task);
    assert_true(windows.count > 1);
    nq_window *window = open_window(&rig, &windows, windows.count / 2);
    assert_true(holds_all(load_of(window, 0, 0)) && holds_all(load_of(window, 1, 0)));
    close_rig(&rig);
  }
}

static void a_memory_cap_shrinks_windows_before_it_drops_threads(void **state) {
  const nq_board board = empty_board(26);
  nq_options options = options_for("split", NQ_PORTABLE, 8);
  const struct {
    uint64_t mebibytes;
    int threads;
  } cases[] = {{4096, 8}, {64, 8}, {18, 4}, {6, 1}, {3, 0}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    nq_plan plan;
    options.memory_bytes = cases[i].mebibytes << 20;
    assert_int_equal(nq_plan_for(&plan, &board, &options),
                     cases[i].threads ? NQ_OK : NQ_MEMORY_LIMIT);
    assert_int_equal(plan.threads, NQ_MAX(cases[i].threads, 1));
    assert_int_equal(nq_plan_memory(&plan) <= options.memory_bytes, cases[i].threads > 0);
    nq_plan_close(&plan);
  }
}

static void large_boards_have_thousands_of_tasks(void **state) {
  for (int n = 20; n <= NQ_MAX_N; n++) {
    const nq_board board = empty_board(n);
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 0);
    const double total = nq_total_cost(&rig.plan.costs);
    assert_true(rig.plan.scheme.tasks >= 2000);
    for (int tile = 0; tile < rig.tiling->tiles; tile++)
      assert_true(rig.plan.costs.group[tile].task_cost < total / 500);
    close_rig(&rig);
  }
}

// Whole tasks of these layers have been timed: see results/large-boards.md.
static void a_task_that_must_be_cut_up_is_modelled_as_slower(void **state) {
  const nq_board board = empty_board(30);
  rig rig;
  open_rig(&rig, &board, NQ_PORTABLE, 0);
  double slowdown[NQ_MAX_WIDTH + 1] = {0}; // of each layer's last tile
  for (int i = 0; i < rig.tiling->tiles; i++) {
    const nq_tile *tile = &rig.tiling->tile[i];
    const double cost = rig.plan.costs.group[i].task_cost;
    if (cost > 0) slowdown[tile->layer->k] = cost / nq_task_seconds(rig.tiling, tile);
  }
  assert_in_range(100 * slowdown[5], 170, 300);
  assert_in_range(100 * slowdown[7], 100, 115);
  close_rig(&rig);
}

// Each number of open rows has its own task size, and boards with queens reach them all.
static void every_task_has_some_row_sets_and_not_too_many(void **state) {
  uint64_t random = 4;
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_board boards[] = {empty_board(n), nearly_full_board(NQ_MAX_N, n, &random)};
    for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
      rig rig;
      open_rig(&rig, &boards[i], NQ_PORTABLE, SMALL_MEMORY);
      for (const nq_tile *tile = rig.tiling->tile; tile < rig.tiling->tile + rig.tiling->tiles;
           tile++) {
        if (!nq_tasks_in(tile)) continue;
        // The first task has the fewest odd sets, and the last the most.
        const nq_task ends[] = {nq_task_of(rig.tiling, tile->first_task),
                                nq_task_of(rig.tiling, tile[1].first_task - 1)};
        for (int at = 0; at < 4; at++)
          assert_in_range(ends[at / 2].sets[at % 2], 1, NQ_MAX_TASK_SETS);
      }
      close_rig(&rig);
    }
  }
}

static void the_spread_bound_rules_out_only_what_cannot_be(void **state) {
  int ruled_out = 0;
  for (int n = 1; n <= 13; n++) {
    const nq_board board = empty_board(n);
    rig rig;
    open_rig(&rig, &board, NQ_PORTABLE, 0);
    for (uint32_t rows = 0; rows < 1U << n; rows++)
      for (int colour = 0; colour < 2 && !nq_colour_can_hold(n, nq_popcount(rows)); colour++) {
        assert_int_equal(
            nq_plain_count(&board, colour, rows, UINT32_MAX, &(int64_t){INT64_MAX}, &rig.watch), 0);
        ruled_out++;
      }
    close_rig(&rig);
  }
  assert_true(ruled_out > 100);
  for (int n = 1; n <= NQ_MAX_N; n++)
    for (int queens = 2 * NQ_MAX_QUEENS + 1; queens <= n; queens++)
      assert_false(nq_colour_can_hold(n, queens));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(totals_match_with_every_kernel),
      cmocka_unit_test(narrowed_boards_agree_with_vector),
      cmocka_unit_test(recounts_agree_task_by_task),
      cmocka_unit_test(a_recount_notices_a_wrong_cell),
      cmocka_unit_test(smaller_windows_change_no_count),
      cmocka_unit_test(memory_stays_within_the_stated_limits),
      cmocka_unit_test(threads_share_fewer_stores_within_any_cap),
      cmocka_unit_test(the_tiles_with_the_longest_lists_fit_their_windows),
      cmocka_unit_test(a_memory_cap_shrinks_windows_before_it_drops_threads),
      cmocka_unit_test(large_boards_have_thousands_of_tasks),
      cmocka_unit_test(a_task_that_must_be_cut_up_is_modelled_as_slower),
      cmocka_unit_test(every_task_has_some_row_sets_and_not_too_many),
      cmocka_unit_test(the_spread_bound_rules_out_only_what_cannot_be),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
