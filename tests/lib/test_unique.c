// Solutions that turns fix, and solutions up to symmetry, against the OEIS.
#include "support/support.h"

#include "core/board.h"
#include "core/known.h"
#include "symmetry/turns.h"
#include "symmetry/unique.h"

static const uint64_t a002562[] = {0,
                                   1,
                                   0,
                                   0,
                                   1,
                                   2,
                                   1,
                                   6,
                                   12,
                                   46,
                                   92,
                                   341,
                                   1787,
                                   9233,
                                   45752,
                                   285053,
                                   1846955,
                                   11977939,
                                   83263591,
                                   621012754,
                                   4878666808,
                                   39333324973,
                                   336376244042,
                                   3029242658210,
                                   28439272956934,
                                   275986683743434,
                                   2789712466510289,
                                   29363495934315694};

static void half_turns_match(void **state) {
  for (int n = 1; n <= 22; n++) {
    const nq_options options = options_for(NULL, NQ_PORTABLE, 1 + n % 3);
    uint64_t fixed;
    const nq_board board = empty_board(n);
    assert_int_equal(nq_count_fixed(&board, NQ_HALF_TURN, &options, &fixed), NQ_OK);
    assert_int_equal(fixed, nq_known_turns(n).half_turn);
  }
}

static void quarter_turns_match(void **state) {
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_options options = options_for(NULL, NQ_PORTABLE, 1 + n % 3);
    uint64_t fixed;
    const nq_board board = empty_board(n);
    assert_int_equal(nq_count_fixed(&board, NQ_QUARTER_TURN, &options, &fixed), NQ_OK);
    assert_int_equal(fixed, nq_known_turns(n).quarter_turn);
  }
}

static void the_formula_gives_the_published_classes(void **state) {
  nq_known all;
  for (int n = 1; n <= 29; n++) {
    const nq_board board = empty_board(n);
    assert_true(nq_known_count(&board, &all));
    const nq_u128 sum = nq_burnside_sum(n, all.count, nq_known_turns(n));
    assert_int_equal(sum % 8, 0);
    if ((size_t)n < NQ_LENGTH(a002562)) assert_int_equal(sum / 8, a002562[n]);
  }
}

typedef struct {
  int n;
  uint64_t firsts;
} census;

static int count_firsts(const int *columns, void *context) {
  census *census = context;
  census->firsts += nq_is_first_of_class(census->n, columns);
  return 0;
}

static void each_class_has_one_first(void **state) {
  for (int n = 1; n <= 13; n++) {
    const nq_board board = empty_board(n);
    census census = {.n = n};
    assert_int_equal(nq_list(&board, NULL, count_firsts, &census), NQ_OK);
    assert_int_equal(census.firsts, a002562[n]);
  }
}

static int count_visits(const int *columns, void *visits) { return ++*(uint64_t *)visits == 0; }

static void the_unique_option_counts_and_lists_classes(void **state) {
  const nq_options options = {sizeof options, .unique = 1};
  nq_result result = NQ_RESULT_INIT;
  for (int n = 1; n <= 12; n++) {
    const nq_board board = empty_board(n);
    uint64_t visits = 0;
    assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
    assert_int_equal(result.count.low, a002562[n]);
    assert_int_equal(nq_list(&board, &options, count_visits, &visits), NQ_OK);
    assert_int_equal(visits, a002562[n]);
  }
  assert_count_equal(result.all, "14200");
  assert_true(result.half_turn == 80 && result.quarter_turn == 8);

  nq_board_block(&result.board, 0, 0);
  const nq_board blocked = result.board;
  assert_int_equal(nq_count(&blocked, &options, &result), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_list(&blocked, &options, count_visits, &(uint64_t){0}), NQ_BAD_ARGUMENT);
}

static void symmetric_boards_have_as_many_classes_as_firsts(void **state) {
  const nq_options options = {sizeof options, .threads = 1, .unique = 1};
  uint64_t random = 1, half_turns = 0, quarter_turns = 0;
  for (int n = 1; n <= 13; n++)
    for (int trial = 0; trial < 8; trial++) {
      nq_board board = empty_board(n);
      const int at = trial ? (int)nq_random_below(&random, (uint64_t)n * (uint64_t)n) : n * n / 2;
      for (int image = 0; image < NQ_IMAGES; image++) {
        const nq_square square = nq_square_image(n, (nq_square){at / n, at % n}, image);
        nq_board_block(&board, square.row, square.column);
      }
      census census = {.n = n};
      uint64_t visits = 0;
      nq_result result = NQ_RESULT_INIT;
      assert_int_equal(nq_list(&board, NULL, count_firsts, &census), NQ_OK);
      assert_int_equal(nq_list(&board, &options, count_visits, &visits), NQ_OK);
      assert_int_equal(nq_count(&board, &options, &result), NQ_OK);
      assert_int_equal(visits, census.firsts);
      assert_int_equal(result.count.low, census.firsts);
      half_turns += result.half_turn;
      quarter_turns += result.quarter_turn;
    }
  assert_true(half_turns > 100 && quarter_turns > 10);
}

static void a_total_that_the_turns_contradict_gives_no_count(void **state) {
  nq_result result = {.board = empty_board(5), .all = {3, 0}}; // it has 2, and the turns fix both
  nq_board_place(&result.board, 2, 2);
  assert_int_equal(nq_count_classes(&(nq_options){0}, &result), NQ_CHECK_FAILED);
}

static void keep_progress(const nq_progress *progress, void *last) {
  *(nq_progress *)last = *progress;
}

static int stop_after_progress(void *last) { return ((nq_progress *)last)->size > 0; }

static void progress_does_not_go_back_for_the_turns(void **state) {
  nq_progress last = {0};
  const nq_options options = {
      .progress = keep_progress, .stop = stop_after_progress, .context = &last};
  nq_result result = {.board = empty_board(NQ_MAX_N), .seconds = 1000};
  assert_int_equal(nq_count_classes(&options, &result), NQ_STOPPED);
  assert_true(last.fraction == 1 && last.seconds >= 1000);
}

static int stop_at_third_call(void *calls) { return ++*(int *)calls >= 3; }

static void the_search_stops_when_asked(void **state) {
  nq_options options = NQ_OPTIONS_INIT;
  options.stop = stop_at_third_call;
  options.context = &(int){0};
  nq_result result = {.board = empty_board(NQ_MAX_N), .count = {8, 0}, .all = {8, 0}};
  assert_int_equal(nq_count_classes(&options, &result), NQ_STOPPED);
  assert_count_equal(result.count, "0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(half_turns_match),
      cmocka_unit_test(quarter_turns_match),
      cmocka_unit_test(the_formula_gives_the_published_classes),
      cmocka_unit_test(each_class_has_one_first),
      cmocka_unit_test(the_unique_option_counts_and_lists_classes),
      cmocka_unit_test(symmetric_boards_have_as_many_classes_as_firsts),
      cmocka_unit_test(a_total_that_the_turns_contradict_gives_no_count),
      cmocka_unit_test(progress_does_not_go_back_for_the_turns),
      cmocka_unit_test(the_search_stops_when_asked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
