// The independent estimate, and the check of a total against it.
#include "sampling/plausible.h"
#include "support/false_alarms.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static char last_note[512];

static void keep_note(nq_status status, const char *text, void *context) {
  snprintf(last_note, sizeof last_note, "%s", text);
}

static nq_plausibility found;

static nq_status check(const nq_board *board, nq_u128 total, const nq_uint128 *by_colour) {
  const nq_options options = {sizeof options, .note = keep_note};
  *last_note = '\0';
  return nq_check_plausible(board, total, by_colour, nq_choose_engine(board).seconds, &options,
                            &found);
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
    assert_int_equal(nq_check_plausible(&board, 14200, NULL, 0, &options, &found), NQ_OK);
    walks[i] = found.estimate.walks;
  }
  assert_true(walks[0] == walks[1] && walks[1] != walks[2]);
}

static void an_error_of_two_percent_is_caught_at_18(void **state) {
  nq_board board = empty_board(18);
  for (int i = 0; i < 4; i++) nq_board_block(&board, 5 * i, 1 + 3 * i);
  const uint64_t total = 548029121; // by release 1.1.0
  assert_int_equal(check(&board, total, NULL), NQ_OK);
  assert_string_equal(last_note, "");
  assert_true(found.catches > 0 && found.catches < 0.02);
  const uint64_t first_sample = found.estimate.walks;
  assert_int_equal(check(&board, total - total / 50, NULL), NQ_CHECK_FAILED);
  assert_non_null(strstr(last_note, "an independent estimate"));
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
  assert_non_null(strstr(last_note, "with 5 queens on a1's colour"));
}

static void a_thin_sample_passes_any_total_but_a_zero_that_it_disproves(void **state) {
  const nq_board board = blocked_board(32, 50, &(uint64_t){1});
  const nq_options options = {sizeof options, .note = keep_note};
  assert_int_equal(nq_check_plausible(&board, 8, NULL, 0, &options, &found), NQ_OK);
  assert_true(found.estimate.is_thin && found.catches == 0);
  assert_non_null(strstr(last_note, "too thin to judge"));
  assert_int_equal(nq_check_plausible(&board, 0, NULL, 0, &options, &found), NQ_CHECK_FAILED);
}

static void a_gross_error_is_refused_after_few_walks(void **state) {
  const nq_board board = empty_board(30);
  assert_int_equal(check(&board, 0, NULL), NQ_CHECK_FAILED);
  assert_true(found.estimate.walks < 1000000);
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
  assert_int_equal(nq_check_plausible(&board, 1, NULL, INFINITY, &options, &found), NQ_STOPPED);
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
      cmocka_unit_test(no_right_count_is_refused),
      cmocka_unit_test(the_walks_can_be_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
