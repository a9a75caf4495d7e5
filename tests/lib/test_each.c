// Many boards in one call, against one call for each.
#include "support/support.h"

#include "support/saving.h"

#include <pthread.h>

enum { BOARDS = 5000 }; // more than one round looks at

typedef struct {
  const nq_board *boards;
  pthread_t caller;
  size_t heard, last_wanted;
  nq_status last_status;
  int most_threads;
} listener;

static int check_result(size_t index, nq_status status, const nq_result *result, void *context) {
  listener *listener = context;
  assert_int_equal(index, listener->heard++);
  assert_true(pthread_equal(pthread_self(), listener->caller));
  listener->last_status = status;
  listener->most_threads = NQ_MAX(listener->most_threads, result->threads);
  if (status == NQ_OK && result->check != NQ_CHECK_MATCH)
    assert_int_equal(result->count.low,
                     count_with(&listener->boards[index], "bitboard", NQ_PORTABLE, 1));
  return index == listener->last_wanted;
}

static listener listener_of(const nq_board *boards) {
  return (listener){.boards = boards, .caller = pthread_self(), .last_wanted = SIZE_MAX};
}

static nq_board *small_boards(void) {
  static nq_board boards[BOARDS];
  uint64_t random = 1;
  for (int i = 0; i < BOARDS; i++) boards[i] = blocked_board(4 + i % 5, 15, &random);
  return boards;
}

static void results_come_in_order_and_only_a_large_board_is_shared_out(void **state) {
  nq_board *boards = small_boards();
  const nq_options options = {sizeof options, .threads = 3};
  listener heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, BOARDS, &options, check_result, &heard), NQ_OK);
  assert_int_equal(heard.heard, BOARDS);
  assert_int_equal(heard.most_threads, 1);

  boards[5] = empty_board(16);
  heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, 10, &options, check_result, &heard), NQ_OK);
  assert_int_equal(heard.heard, 10);
  assert_int_equal(heard.most_threads, 3);
}

static void the_first_failure_is_the_last_result_and_has_its_note(void **state) {
  nq_board *boards = small_boards();
  notebook notes = {0};
  nq_options options = options_noting(&notes);
  options.threads = 3;
  boards[7].n = 0;
  listener heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, 20, &options, check_result, &heard), NQ_BAD_ARGUMENT);
  assert_true(heard.heard == 8 && heard.last_status == NQ_BAD_ARGUMENT && notes.count == 1);

  options.scheme = "frames-1"; // which covers only empty boards
  boards[0] = empty_board(6);
  nq_board_block(&boards[1], 0, 0);
  heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, 7, &options, check_result, &heard), NQ_UNKNOWN_SCHEME);
  assert_true(heard.heard == 2 && notes.count == 2 && notes.last_status == NQ_UNKNOWN_SCHEME);
}

static void a_cap_that_fits_one_thread_is_enough(void **state) {
  const nq_board boards[] = {empty_board(10), empty_board(10)};
  nq_options options = {sizeof options, .threads = 1};
  nq_result alone = NQ_RESULT_INIT;
  assert_int_equal(nq_count(boards, &options, &alone), NQ_OK);
  options.threads = 2;
  options.memory_bytes = alone.memory_bytes;
  listener heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, 2, &options, check_result, &heard), NQ_OK);
}

static int stop_at_third_call(void *calls) { return ++*(int *)calls >= 3; }

static void the_visitor_or_stop_ends_it(void **state) {
  nq_board *boards = small_boards();
  listener heard = listener_of(boards);
  heard.last_wanted = 3;
  assert_int_equal(nq_count_each(boards, 10, NULL, check_result, &heard), NQ_STOPPED);
  assert_int_equal(heard.heard, 4);

  boards[0] = empty_board(15); // small for auto, and days of work for this engine
  const nq_options options = {sizeof options, .engine = "permutation", .stop = stop_at_third_call,
                              .context = &(int){0}};
  heard = listener_of(boards);
  assert_int_equal(nq_count_each(boards, 1, &options, check_result, &heard), NQ_STOPPED);
}

static void bad_requests_are_refused(void **state) {
  const nq_board board = empty_board(4);
  const nq_options saving = {sizeof saving, .save = "d"};
  assert_int_equal(nq_count_each(NULL, 0, NULL, check_result, NULL), NQ_OK);
  assert_int_equal(nq_count_each(NULL, 1, NULL, check_result, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_each(&board, 1, NULL, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_each(&board, 1, &saving, check_result, NULL), NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(results_come_in_order_and_only_a_large_board_is_shared_out),
      cmocka_unit_test(the_first_failure_is_the_last_result_and_has_its_note),
      cmocka_unit_test(a_cap_that_fits_one_thread_is_enough),
      cmocka_unit_test(the_visitor_or_stop_ends_it),
      cmocka_unit_test(bad_requests_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
