// Draws are uniform: exactly, by taking every outcome of the random number in turn, and then by
// chi-squared tests of real draws. A wrong weight is planted to show that both can fail.
#include "core/board.h"
#include "draw/draw.h"
#include "draw/tickets.h"
#include "support/split_rig.h"
#include "support/support.h"
#include "util/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- What stands in for the library's own ----

static bool takes_outcomes_in_turn, forgets_ties;
static nq_u128 turn;

extern __typeof__(nq_uniform_below) __real_nq_uniform_below;
extern __typeof__(nq_weight_under) __real_nq_weight_under;

nq_u128 __wrap_nq_uniform_below(uint64_t *random, nq_u128 bound) {
  return takes_outcomes_in_turn ? turn++ % bound : __real_nq_uniform_below(random, bound);
}

// The planted weight is too high where c ties with a. The count and the draws agree on it, so on a
// board with no known total none of the library's own checks can see it.
unsigned __wrap_nq_weight_under(const nq_symmetry *symmetry, bool stands_for_two, nq_set a,
                                nq_set b, nq_set c, nq_set d) {
  const unsigned weight = __real_nq_weight_under(symmetry, stands_for_two, a, b, c, d);
  return forgets_ties && symmetry->c_is_rival && c.level == a.level ? 2 * weight : weight;
}

static int restore_the_library(void **state) {
  takes_outcomes_in_turn = forgets_ties = false;
  return 0;
}

// ---- How often each solution is drawn ----

enum { MOST_SOLUTIONS = 14200 };

static struct {
  int n, solutions;
  uint64_t key[MOST_SOLUTIONS], times[MOST_SOLUTIONS];
} tally;

// The keys of a listing are in rising order.
static uint64_t key_of(const int *columns) {
  uint64_t key = 0;
  for (int row = 0; row < tally.n; row++) key = key * 16 + (uint64_t)columns[row];
  return key;
}

static int add_solution(const int *columns, void *context) {
  assert_true(tally.solutions < MOST_SOLUTIONS);
  tally.key[tally.solutions++] = key_of(columns);
  return 0;
}

static void list_solutions(const nq_board *board) {
  memset(&tally, 0, sizeof tally);
  tally.n = board->n;
  assert_int_equal(nq_list(board, NULL, add_solution, NULL), NQ_OK);
}

static int index_of(const int *columns) {
  const uint64_t key = key_of(columns);
  const size_t index = nq_last_up_to(key, (char *)tally.key, sizeof key, (size_t)tally.solutions);
  assert_int_equal(tally.key[index], key);
  return (int)index;
}

static int add_draw(const int *columns, void *context) {
  tally.times[index_of(columns)]++;
  return 0;
}

static void draw(const nq_board *board, uint64_t draws, nq_options options, nq_visitor *visit,
                 void *context) {
  options.size = sizeof options;
  options.threads = 1;
  options.seed = &(uint64_t){2024};
  assert_int_equal(nq_list_random(board, draws, &options, visit, context, NULL), NQ_OK);
}

// ---- Exactly ----

// A draw has 1 or 3 tickets for each solution, times 1, 2, 4 or 8 symmetries. So this many draws
// for each solution take every outcome equally often.
enum { TIMES_EACH = 24 };

static bool each_was_drawn_alike(void) {
  for (int i = 0; i < tally.solutions; i++)
    if (tally.times[i] != TIMES_EACH) return false;
  return true;
}

static bool is_exactly_uniform(const nq_board *board, nq_options options) {
  takes_outcomes_in_turn = true;
  list_solutions(board);
  if (tally.solutions) draw(board, TIMES_EACH * (uint64_t)tally.solutions, options, add_draw, NULL);
  return each_was_drawn_alike();
}

static void empty_boards_give_each_solution_as_many_outcomes(void **state) {
  for (int n = 1; n <= 12; n++) {
    const nq_board board = empty_board(n);
    FOR_EACH_SPLIT_SCHEME(kind)
    assert_true(is_exactly_uniform(&board, (nq_options){.scheme = kind->name}));
  }
}

// A bit for each of the board's symmetries.
static int symmetries_of(nq_board board) {
  nq_board_settle(&board);
  int images = 0;
  for (int image = 0; image < NQ_IMAGES; image++)
    images |= nq_board_is_own_image(&board, image) << image;
  return images;
}

static void block_with_images(nq_board *board, nq_square square, const int images[2]) {
  if (!(board->allowed[square.row] >> square.column & 1)) return;
  nq_board_block(board, square.row, square.column);
  for (int i = 0; i < 2; i++)
    block_with_images(board, nq_square_image(board->n, square, images[i]), images);
}

// Every group of a square's symmetries comes from two of them, and there are ten such groups.
static void so_do_blocked_boards_with_each_group_of_symmetries(void **state) {
  uint64_t random = 1;
  for (int n = 7; n <= 10; n++) {
    bool is_tested[1 << NQ_IMAGES] = {false};
    int groups = 0;
    for (int pair = 0; pair < 2 * NQ_IMAGES * NQ_IMAGES; pair++) {
      nq_board board = empty_board(n);
      for (int blocks = 0; blocks < 2; blocks++) {
        const int square = (int)nq_random_below(&random, (uint64_t)n * (uint64_t)n);
        block_with_images(&board, (nq_square){square / n, square % n},
                          (int[]){pair % NQ_IMAGES, pair / NQ_IMAGES % NQ_IMAGES});
      }
      assert_true(is_exactly_uniform(&board, (nq_options){.engine = "split"}));
      if (!tally.solutions) continue;
      groups += !is_tested[symmetries_of(board)];
      is_tested[symmetries_of(board)] = true;
    }
    assert_int_equal(groups, 10);
  }
}

static void so_does_a_board_whose_forced_queen_makes_it_symmetric(void **state) {
  nq_board board = empty_board(9);
  board.allowed[4] = 1 << 4;
  nq_board_block(&board, 8, 0);
  for (int image = 1; image < NQ_IMAGES; image++)
    assert_false(nq_board_is_own_image(&board, image));
  assert_int_equal(symmetries_of(board), 0xff);
  assert_true(is_exactly_uniform(&board, (nq_options){.engine = "split"}));
  assert_int_equal(tally.solutions, 40);
}

static void so_does_every_engine_with_queens_and_blocks(void **state) {
  uint64_t random = 2;
  FOR_EACH_ENGINE(engine) {
    int solutions = 0;
    for (int n = 4; n <= 8; n++) {
      const nq_board boards[] = {empty_board(n), blocked_board(n, 10, &random),
                                 nearly_full_board(n, n - 1, &random),
                                 nearly_full_board(n, 0, &random)};
      for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
        assert_true(is_exactly_uniform(&boards[i], (nq_options){.engine = engine->name}));
        solutions += tally.solutions;
      }
    }
    assert_true(solutions > 148); // of the empty boards
  }
}

// Only boards from N=22 are really listed in chains.
static void so_do_tasks_in_chains(void **state) {
  takes_outcomes_in_turn = true;
  for (int n = 8; n <= 12; n += 2) {
    const nq_board board = empty_board(n);
    list_solutions(&board);
    rig rig;
    open_rig_with(&rig, &chained_scheme, &board, fastest_kernel(), 0);
    nq_u128 *numerators = calloc(rig.plan.scheme.tasks, sizeof *numerators);
    for (uint64_t task = 0; task < rig.plan.scheme.tasks; task++)
      numerators[task] = nq_split_engine.count(&rig.worker, task);
    assert_int_equal(nq_draw_from((nq_counted){&rig.plan, &chained_scheme, numerators},
                                  TIMES_EACH * (uint64_t)tally.solutions, 0, &(nq_options){0},
                                  add_draw, NULL),
                     NQ_OK);
    assert_true(each_was_drawn_alike());
    free(numerators);
    close_rig(&rig);
  }
}

// ---- By chi-squared ----

// Sums Pearson's terms over the classes that can occur.
typedef struct {
  double chi_squared;
  int classes;
} fit;

static void add_class(fit *fit, uint64_t seen, double expected) {
  if (!expected) {
    assert_int_equal(seen, 0);
    return;
  }
  fit->chi_squared += pow((double)seen - expected, 2) / expected;
  fit->classes++;
}

// The cube root is nearly normal (Wilson and Hilferty). A fit that is too good fails as well.
static bool is_plausible(fit fit) {
  const double freedom = fit.classes - 1, variance = 2 / (9 * freedom), MOST_DEVIATIONS = 4.5;
  return fabs(cbrt(fit.chi_squared / freedom) - 1 + variance) < MOST_DEVIATIONS * sqrt(variance);
}

static bool fits_the_list(const nq_board *board) {
  enum { EXPECTED = 50 };
  list_solutions(board);
  draw(board, EXPECTED * (uint64_t)tally.solutions, (nq_options){0}, add_draw, NULL);
  fit fit = {0};
  for (int i = 0; i < tally.solutions; i++) add_class(&fit, tally.times[i], EXPECTED);
  return is_plausible(fit);
}

static int add_queens(const int *columns, void *context) {
  uint64_t(*queens)[NQ_MAX_N] = context;
  for (int row = 0; row < tally.n; row++) queens[row][columns[row]]++;
  return 0;
}

static nq_table table_of(const nq_board *board) {
  nq_table table = NQ_TABLE_INIT;
  const nq_options options = {sizeof options, .threads = 1};
  assert_int_equal(nq_count_table(board, NQ_ALL_ROWS, &options, &table), NQ_OK);
  return table;
}

static bool fits_the_table(const nq_board *board, const nq_table *table) {
  enum { DRAWS = 50000 };
  uint64_t queens[NQ_MAX_N][NQ_MAX_N] = {{0}};
  tally.n = board->n;
  draw(board, DRAWS, (nq_options){0}, add_queens, queens);
  for (int row = 0; row < board->n; row++) {
    fit fit = {0};
    for (int column = 0; column < board->n; column++)
      add_class(&fit, queens[row][column],
                DRAWS * (double)table->through[row][column].low / (double)table->total.low);
    if (!is_plausible(fit)) return false;
  }
  return true;
}

// It has all eight symmetries, and no published total.
static nq_board without_corners(int n) {
  nq_board board = empty_board(n);
  block_with_images(&board, (nq_square){0, 0}, (int[]){NQ_MIRROR, NQ_TRANSPOSE});
  return board;
}

static void draws_fit_the_list_and_the_table(void **state) {
  uint64_t random = 3;
  for (int n = 10; n <= 11; n++) {
    const nq_board boards[] = {empty_board(n), without_corners(n), blocked_board(n, 8, &random)};
    for (size_t i = 0; i < NQ_LENGTH(boards); i++) assert_true(fits_the_list(&boards[i]));
  }
  const nq_board boards[] = {empty_board(14), without_corners(13), blocked_board(13, 8, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    const nq_table table = table_of(&boards[i]);
    assert_true(fits_the_table(&boards[i], &table));
  }
}

typedef struct {
  int last; // -1 between pairs
  uint64_t times[10][10];
} pairs;

static int add_to_pair(const int *columns, void *context) {
  pairs *pairs = context;
  if (pairs->last >= 0) pairs->times[pairs->last][index_of(columns)]++;
  pairs->last = pairs->last < 0 ? index_of(columns) : -1;
  return 0;
}

static void a_draw_says_nothing_of_the_next(void **state) {
  enum { EXPECTED = 100 };
  const nq_board board = empty_board(5);
  list_solutions(&board);
  pairs pairs = {.last = -1};
  draw(&board, 2 * 100 * EXPECTED, (nq_options){0}, add_to_pair, &pairs);
  fit fit = {0};
  for (int i = 0; i < 100; i++) add_class(&fit, pairs.times[i / 10][i % 10], EXPECTED);
  assert_true(is_plausible(fit));
}

// A remainder of 128 random bits would give the first third half of the draws.
static void numbers_past_64_bits_are_uniform(void **state) {
  enum { EXPECTED = 1000 };
  for (int bits = 63; bits <= 126; bits += 21) {
    uint64_t random = 4, times[3][8] = {{0}};
    for (int i = 0; i < 24 * EXPECTED; i++) {
      const nq_u128 number = nq_uniform_below(&random, (nq_u128)3 << bits);
      assert_true(number >> bits < 3);
      times[number >> bits][number % 8]++;
    }
    fit fit = {0};
    for (int i = 0; i < 24; i++) add_class(&fit, times[i / 8][i % 8], EXPECTED);
    assert_true(is_plausible(fit));
  }
}

static void a_wrong_weight_fails_each_of_these_tests(void **state) {
  const nq_board board = without_corners(10);
  const nq_table table = table_of(&board);
  assert_true(fits_the_table(&board, &table));
  forgets_ties = true;
  assert_false(fits_the_list(&board));
  assert_false(fits_the_table(&board, &table));
  assert_false(is_exactly_uniform(&board, (nq_options){0}));
}

#define test_and_restore(test) cmocka_unit_test_teardown(test, restore_the_library)

int main(void) {
  const struct CMUnitTest tests[] = {
      test_and_restore(empty_boards_give_each_solution_as_many_outcomes),
      test_and_restore(so_do_blocked_boards_with_each_group_of_symmetries),
      test_and_restore(so_does_a_board_whose_forced_queen_makes_it_symmetric),
      test_and_restore(so_does_every_engine_with_queens_and_blocks),
      test_and_restore(so_do_tasks_in_chains),
      cmocka_unit_test(draws_fit_the_list_and_the_table),
      cmocka_unit_test(a_draw_says_nothing_of_the_next),
      cmocka_unit_test(numbers_past_64_bits_are_uniform),
      test_and_restore(a_wrong_weight_fails_each_of_these_tests),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
