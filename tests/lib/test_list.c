// nq_list, against the naive search and published first solutions.
#include "support/support.h"

#include "backtrack/textbook.h"

// A running hash, which tells the order of the solutions as well as which they are.
typedef struct {
  int n;
  uint64_t count, hash, limit;
  int last[NQ_MAX_N];
} digest;

static int absorb(const int *columns, void *context) {
  digest *digest = context;
  for (int row = 0; row < digest->n; row++) {
    digest->hash = nq_random(&digest->hash) + (uint64_t)columns[row];
    digest->last[row] = columns[row];
  }
  return ++digest->count == digest->limit;
}

static digest reference;

static void absorb_reference(int n, const int queen[]) { absorb(queen, &reference); }

static uint64_t assert_lists_as_naive(const nq_board *board) {
  reference = (digest){.n = board->n};
  nq_backtrack(&(nq_worker){.watch = &(nq_watch){0}}, board, absorb_reference);
  FOR_EACH_KERNEL(kernel) {
    const nq_options options = options_for(NULL, kernel, 0);
    digest listed = {.n = board->n};
    assert_int_equal(nq_list(board, &options, absorb, &listed), NQ_OK);
    assert_int_equal(listed.count, reference.count);
    assert_int_equal(listed.hash, reference.hash);
  }
  return reference.count;
}

// N = 12 has more solutions than one sweep holds.
static void empty_boards_list_as_naive(void **state) {
  for (int n = 1; n <= 12; n++) {
    const nq_board board = empty_board(n);
    assert_int_equal(assert_lists_as_naive(&board) > 0, n != 2 && n != 3);
  }
}

static void other_boards_list_as_naive(void **state) {
  uint64_t random = 1, solutions = 0;
  for (int n = 1; n <= NQ_MAX_N; n++) {
    const nq_board board =
        n <= 15 ? blocked_board(n, 4 * n, &random) : nearly_full_board(n, 10, &random);
    solutions += assert_lists_as_naive(&board);
  }
  assert_true(solutions > 100);
}

// The open rows lie between rows with queens, and there may be too many of them for one sweep.
static void boards_with_scattered_queens_list_as_naive(void **state) {
  uint64_t random = 2, solutions = 0;
  for (int open_rows = 0; open_rows <= 17; open_rows++) {
    const nq_board board = nearly_full_board(open_rows < 13 ? 20 : NQ_MAX_N, open_rows, &random);
    solutions += assert_lists_as_naive(&board);
  }
  assert_true(solutions > 1000);
}

// Sequence A141843 of the OEIS, which counts from 1.
static void first_solutions_match(void **state) {
  static const int a141843[][12] = {{1},
                                    {0},
                                    {0},
                                    {2, 4, 1, 3},
                                    {1, 3, 5, 2, 4},
                                    {2, 4, 6, 1, 3, 5},
                                    {1, 3, 5, 7, 2, 4, 6},
                                    {1, 5, 8, 6, 3, 7, 2, 4},
                                    {1, 3, 6, 8, 2, 4, 9, 7, 5},
                                    {1, 3, 6, 8, 10, 5, 9, 2, 4, 7},
                                    {1, 3, 5, 7, 9, 11, 2, 4, 6, 8, 10},
                                    {1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4}};
  for (int n = 1; n <= 12; n++) {
    const nq_board board = empty_board(n);
    const bool exists = a141843[n - 1][0];
    digest first = {.n = n, .limit = 1};
    assert_int_equal(nq_list(&board, NULL, absorb, &first), exists ? NQ_STOPPED : NQ_OK);
    assert_int_equal(first.count, exists);
    for (int row = 0; row < n; row++)
      assert_int_equal(first.last[row] + exists, a141843[n - 1][row]);
  }
}

static int stop_at_third_call(void *calls) { return ++*(int *)calls == 3; }

static void stop_ends_an_endless_listing(void **state) {
  const nq_board board = empty_board(NQ_MAX_N);
  int calls = 0;
  nq_options options = NQ_OPTIONS_INIT;
  options.stop = stop_at_third_call;
  options.context = &calls;
  assert_int_equal(nq_list(&board, &options, absorb, &(digest){.n = NQ_MAX_N}), NQ_STOPPED);
  assert_int_equal(calls, 3);
}

static void bad_arguments_are_refused(void **state) {
  nq_board board = empty_board(8);
  nq_options options = NQ_OPTIONS_INIT;
  options.kernel = "mmx";
  assert_int_equal(nq_list(&board, &options, absorb, NULL), NQ_UNKNOWN_KERNEL);
  assert_int_equal(nq_list(&board, NULL, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_list(NULL, NULL, absorb, NULL), NQ_BAD_ARGUMENT);
  board.allowed[0] = 1 << 8;
  assert_int_equal(nq_list(&board, NULL, absorb, NULL), NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(empty_boards_list_as_naive),
      cmocka_unit_test(other_boards_list_as_naive),
      cmocka_unit_test(first_solutions_match),
      cmocka_unit_test(stop_ends_an_endless_listing),
      cmocka_unit_test(boards_with_scattered_queens_list_as_naive),
      cmocka_unit_test(bad_arguments_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
