// The independent estimate, and the check of a total against it.
#include "sampling/plausible.h"
#include "support/false_alarms.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static char notes[2048];

static void keep_note(nq_status status, const char *text, void *context) {
  strncat(notes, text, sizeof notes - 1 - strlen(notes));
}

static nq_plausibility found;

static nq_status check(const nq_board *board, nq_u128 total, const nq_uint128 *by_colour) {
  const nq_options options = {sizeof options, .note = keep_note};
  *notes = '\0';
  return nq_check_plausible(
      &(nq_claim){board, total, by_colour, .count_seconds = nq_choose_engine(board).seconds},
      &options, &found);
}

static void the_walks_agree_with_a_list_in_total_and_by_colour(void **state) {
  uint64_t random = 1;
  for (int n = 1; n <= 12; n++) {
    const nq_board board = blocked_board(n, n > 4 ? 10 : 0, &random);
    nq_uint128 by_colour[NQ_MAX_N + 1] = {{0}};
    const double total = (double)list_by_colour(&board, by_colour);
    nq_approximation walks = NQ_APPROXIMATION_INIT;
    const nq_options options = {sizeof options, .threads = 1, .seconds = 0.02};
    assert_int_equal(nq_approximate(&board, &options, &walks), NQ_OK);
    assert_true(fabs(walks.solutions - total) <= 4 * walks.solutions_error);
    assert_true(walks.solutions_error <= 0.02 * total);
    assert_int_equal(walks.is_thin, total == 0);
    for (int i = 0; i <= NQ_MAX_N; i++)
      assert_true(fabs(walks.by_colour[i] - (double)by_colour[i].low) <=
                  4 * walks.by_colour_error[i]);
  }
}

static void a_sample_follows_from_its_seed_whatever_the_threads(void **state) {
  const nq_board board = empty_board(12);
  uint64_t walks[3];
  for (int i = 0; i < 3; i++) {
    const nq_options options = {sizeof options, .threads = 1 + i, .seed = &(uint64_t){i == 2}};
    assert_int_equal(
        nq_check_plausible(&(nq_claim){&board, 14200, .count_seconds = 0}, &options, &found),
        NQ_OK);
    walks[i] = found.estimate.walks;
  }
  assert_true(walks[0] == walks[1] && walks[1] != walks[2]);
}

static void an_error_of_two_percent_is_caught_at_18(void **state) {
  nq_board board = empty_board(18);
  for (int i = 0; i < 4; i++) nq_board_block(&board, 5 * i, 1 + 3 * i);
  const uint64_t total = 548029121; // by release 1.1.0
  assert_int_equal(check(&board, total, NULL), NQ_OK);
  assert_string_equal(notes, "");
  assert_true(found.catches > 0 && found.catches < 0.02);
  const uint64_t first_sample = found.estimate.walks;
  assert_int_equal(check(&board, total - total / 50, NULL), NQ_CHECK_FAILED);
  assert_non_null(strstr(notes, "an independent estimate"));
  assert_true(found.estimate.walks > 3 * first_sample);
}

static void solutions_of_the_wrong_colour_are_caught(void **state) {
  const nq_board board = empty_board(11);
  nq_uint128 by_colour[NQ_MAX_N + 1] = {{0}};
  const uint64_t total = list_by_colour(&board, by_colour);
  assert_int_equal(check(&board, total, by_colour), NQ_OK);
  assert_int_equal(check(&board, total + total / 10, by_colour), NQ_CHECK_FAILED);
  const uint64_t moved = by_colour[5].low / 4;
  by_colour[5].low -= moved;
  by_colour[7].low += moved;
  assert_int_equal(check(&board, total, by_colour), NQ_CHECK_FAILED);
  assert_non_null(strstr(notes, "with 5 queens on a1's colour"));
}

static void a_thin_sample_passes_any_total_but_a_zero_that_it_disproves(void **state) {
  const nq_board board = blocked_board(32, 50, &(uint64_t){1});
  const nq_options options = {sizeof options, .note = keep_note};
  assert_int_equal(nq_check_plausible(&(nq_claim){&board, 8, .count_seconds = 0}, &options, &found),
                   NQ_OK);
  assert_true(found.estimate.is_thin && found.catches == 0);
  assert_non_null(strstr(notes, "too thin to judge"));
  assert_int_equal(nq_check_plausible(&(nq_claim){&board, 0, .count_seconds = 0}, &options, &found),
                   NQ_CHECK_FAILED);
}

static void a_gross_error_is_refused_after_few_walks(void **state) {
  const nq_board board = empty_board(30);
  assert_int_equal(check(&board, 0, NULL), NQ_CHECK_FAILED);
  assert_true(found.estimate.walks < 1000000);
}

// Only one walk in millions, in the fixed order, takes the top rows that lead to over half of them.
static void a_board_that_misleads_one_order_of_walking_is_not_refused(void **state) {
  static const char *const top[] = {
      "xx.xxxx..xxxxxx.x..x.xxxxxxxxxxx", "xxxxxxxxxxxxxxxxx.xx.xxxxxxxxxxx",
      "xxxxxx..x.xxxxxxx..x.xxxxxxxxxxx", "xxxxxx.xxxx.xxx.x.xxxxxxxxxx.xxx",
      "xx.xx..xx.xxxxxxxxxx.xxxx..xxxxx", "xxxxxx.x..xxxxxxx..xxxxxxxxxxxxx",
      "xx.xx.xxx.xxxxxxx.xx.xxx...xxxxx", "xx.xx...xxxxxxxxxxxx.xxx...xxxxx",
      "xxxxxx.xxxxxxxxxx.xxxxxx.xxxxxxx", "xxxxx...x.x.xxxxxxxxxxxxxxxxxxxx",
      "xx.xxx.xxxx.xxxxx..x.xxxxx.xxxxx", "xxxxx.....xxxxxxxx.xxxxx.xxxxxxx",
      "xxxxxxxx.xxxxxxxx..xxxxx..xxxxxx", "xxxxxxx.xxxxxxxxx.xx.xxxx..xxxxx",
      "xxxxxx.xxxx.xxx.x.xx.xxxxxxxxxxx",
  };
  nq_board board = empty_board(32);
  for (int row = 0; row < (int)NQ_LENGTH(top); row++)
    for (int column = 0; column < board.n; column++)
      if (top[row][column] == 'x') nq_board_block(&board, row, column);
  const uint64_t total = 310501; // by both vector and tight
  for (uint64_t seed = 0; seed < 3; seed++) {
    const nq_options options = {sizeof options, .seed = &seed};
    assert_int_equal(
        nq_check_plausible(&(nq_claim){&board, total, .count_seconds = 0.1}, &options, &found),
        NQ_OK);
    assert_int_not_equal(found.check, NQ_ESTIMATE_DISAGREES);
  }
  assert_int_equal(check(&board, 10 * total, NULL), NQ_CHECK_FAILED);
}

static void a_total_that_was_counted_in_two_ways_stands_and_the_dissent_is_shown(void **state) {
  const nq_board board = empty_board(11);
  assert_int_equal(check(&board, 5000, NULL), NQ_CHECK_FAILED);
  assert_non_null(strstr(notes, "--double-check"));
  *notes = '\0';
  const nq_options options = {sizeof options, .note = keep_note};
  const nq_claim claim = {&board, 5000, .is_counted_two_ways = true};
  assert_int_equal(nq_check_plausible(&claim, &options, &found), NQ_OK);
  assert_int_equal(found.check, NQ_ESTIMATE_DISAGREES);
  assert_true(strstr(notes, "an independent estimate is") && !strstr(notes, "FAILED"));
}

static void no_right_count_is_refused(void **state) { assert_no_false_alarm(40); }

static int stop_at_third_call(void *calls) { return ++*(int *)calls >= 3; }

static void the_walks_can_be_stopped(void **state) {
  const nq_board board = empty_board(30);
  const nq_options options = {sizeof options, .stop = stop_at_third_call, .context = &(int){0},
                              .seconds = INFINITY};
  nq_approximation walks = NQ_APPROXIMATION_INIT;
  assert_int_equal(nq_approximate(&board, &options, &walks), NQ_STOPPED);
  assert_true(walks.solutions == 0);
  assert_int_equal(
      nq_check_plausible(&(nq_claim){&board, 1, .count_seconds = INFINITY}, &options, &found),
      NQ_STOPPED);
  assert_int_equal(nq_approximate(NULL, NULL, &walks), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_approximate(&board, NULL, NULL), NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_walks_agree_with_a_list_in_total_and_by_colour),
      cmocka_unit_test(a_sample_follows_from_its_seed_whatever_the_threads),
      cmocka_unit_test(an_error_of_two_percent_is_caught_at_18),
      cmocka_unit_test(solutions_of_the_wrong_colour_are_caught),
      cmocka_unit_test(a_thin_sample_passes_any_total_but_a_zero_that_it_disproves),
      cmocka_unit_test(a_gross_error_is_refused_after_few_walks),
      cmocka_unit_test(a_board_that_misleads_one_order_of_walking_is_not_refused),
      cmocka_unit_test(a_total_that_was_counted_in_two_ways_stands_and_the_dissent_is_shown),
      cmocka_unit_test(no_right_count_is_refused),
      cmocka_unit_test(the_walks_can_be_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
