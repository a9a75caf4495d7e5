// Judges `auto` and `estimate` on a seeded spread of large boards with queens, bands and blocked
// corners. It runs on one thread, and every clock in the library reads that thread's CPU time.
// Boards this small seldom go to the split engine, so they say little about it.
#include "backtrack/tight.h"
#include "core/board.h"
#include "core/random.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Boards that the best engine counts outside these times are not judged.
static const double LEAST_SECONDS = 0.05, MOST_SECONDS = 1;

static const double FAIR_RATIO = 3; // of auto's time to the best

double __real_nq_now(void), __wrap_nq_now(void);

// The CPU clock costs a system call, which is more than some tasks take. So the wall clock stands
// in for it over any interval that is too short for another process to have had a turn.
static double cpu_seconds(void) {
  const double TOO_SHORT = 100e-6;
  static double last_wall, cpu;
  const double wall = __real_nq_now(), interval = wall - last_wall;
  last_wall = wall;
  cpu = interval < TOO_SHORT ? cpu + interval : fmax(cpu, nq_thread_seconds());
  return cpu;
}

double __wrap_nq_now(void) { return cpu_seconds(); }

// ---- Boards ----

typedef enum { QUEENS, BAND, GAP, CORNERS, TWO_CORNERS, SCATTERED, SHAPES } shape;

static const char *const shape_names[] = {"queens",  "band",      "gap",
                                          "corners", "2 corners", "scattered"};

static int random_from(uint64_t *random, int least, int most) {
  return least + (int)nq_random_below(random, (uint64_t)(most - least) + 1);
}

// `depth` runs from 0 to 1, and more of it blocks more.
static bool is_blocked(shape shape, double depth, int n, nq_square square, uint64_t *random) {
  const int off_diagonal = abs(square.row - square.column);
  const int from_corner =
      NQ_MIN(square.row, n - 1 - square.row) + NQ_MIN(square.column, n - 1 - square.column);
  switch (shape) {
  case BAND: return off_diagonal > n * (0.6 - 0.25 * depth);
  case GAP: return off_diagonal < n * 0.25 * depth;
  case CORNERS: return from_corner < n * (0.1 + 0.25 * depth);
  case TWO_CORNERS: return square.row < n / 2 && from_corner < n * (0.1 + 0.3 * depth);
  case SCATTERED: return nq_random_fraction(random) < 0.7 * depth;
  default: return false;
  }
}

// Places a queen in a random open row, or else in the top one.
static void add_queen(nq_board *board, bool from_top, uint64_t *random) {
  const uint32_t rows = nq_board_open_rows(board);
  const int row = nq_nth_lowest(rows, from_top ? 0 : random_from(random, 0, nq_popcount(rows) - 1));
  const uint32_t squares = board->allowed[row];
  nq_board_place(board, row,
                 nq_nth_lowest(squares, random_from(random, 0, nq_popcount(squares) - 1)));
}

// Queens are added until the search tree is small enough to count in seconds.
static nq_board random_board(shape shape, uint64_t *random) {
  nq_board board;
  nq_board_init(&board, random_from(random, 20, NQ_MAX_N));
  const double depth = nq_random_fraction(random);
  for (int row = 0; row < board.n; row++)
    for (int column = 0; column < board.n; column++)
      if (is_blocked(shape, depth, board.n, (nq_square){row, column}, random))
        nq_board_block(&board, row, column);
  const double most_nodes = pow(10, 6.2 + 1.6 * nq_random_fraction(random));
  const bool from_top = nq_random_below(random, 3) == 0;
  while (nq_search_size(&board, NQ_TIGHTEST_FIRST, 8) > most_nodes)
    add_queen(&board, from_top, random);
  return board;
}

// ---- Timing ----

static int is_late(void *deadline) { return cpu_seconds() > *(double *)deadline; }

// INFINITY if the count takes longer than `limit`.
static double time_count(const nq_board *board, const char *engine, double limit,
                         nq_result *result) {
  const double began = cpu_seconds();
  const nq_options options = {sizeof options, .engine = engine, .threads = 1, .stop = is_late,
                              .context = &(double){began + limit}};
  *result = (nq_result)NQ_RESULT_INIT;
  return nq_count(board, &options, result) == NQ_OK ? cpu_seconds() - began : INFINITY;
}

// The quickest engine's time. Each gets only as long as it would need to beat those before.
static double best_time(const nq_board *board, const nq_result *chosen, double best,
                        const char **winner) {
  static const char *const rivals[] = {"split", "vector", "tight"};
  const bool has_count = isfinite(best);
  *winner = chosen->engine;
  for (size_t i = 0; i < NQ_LENGTH(rivals); i++) {
    if (strcmp(rivals[i], chosen->engine) == 0) continue;
    nq_result result;
    const double seconds = time_count(board, rivals[i], fmin(best, MOST_SECONDS), &result);
    if (has_count && isfinite(seconds) && result.count.low != chosen->count.low) {
      fprintf(stderr, "%s and %s disagree\n", rivals[i], chosen->engine);
      exit(EXIT_FAILURE);
    }
    if (seconds >= best) continue;
    best = seconds;
    *winner = rivals[i];
  }
  return best;
}

typedef struct {
  int boards, fair_choices, within_range;
  double worst_choice, worst_estimate, longest_estimate; // as ratios
} score;

static void judge(shape shape, const nq_board *board, score *score) {
  nq_result result;
  const char *winner;
  const double seconds = time_count(board, NULL, FAIR_RATIO * MOST_SECONDS, &result);
  const double best = best_time(board, &result, seconds, &winner);
  if (best < LEAST_SECONDS || best > MOST_SECONDS) return;

  const double began = cpu_seconds();
  nq_estimate estimate = NQ_ESTIMATE_INIT;
  nq_estimate_count(board, &(nq_options){sizeof(nq_options), .threads = 1}, &estimate);
  const double sampling = cpu_seconds() - began;
  const double error = fmax(estimate.core_seconds / seconds, seconds / estimate.core_seconds);

  printf("%-9s %3d %4d  %-6s %6.3f  %-6s %6.3f  %8.3f %5.2f %6.3f\n", shape_names[shape], board->n,
         nq_popcount(nq_board_open_rows(board)), result.engine, seconds, winner, best,
         estimate.core_seconds, estimate.doubt, sampling);
  fflush(stdout);
  score->boards++;
  score->fair_choices += seconds <= FAIR_RATIO * best;
  score->within_range += error <= estimate.doubt;
  score->worst_choice = fmax(score->worst_choice, seconds / best);
  score->worst_estimate = fmax(score->worst_estimate, error);
  score->longest_estimate = fmax(score->longest_estimate, sampling / seconds);
}

int main(int argc, char **argv) {
  const long boards = argc > 1 ? strtol(argv[1], NULL, 10) : 48;
  uint64_t random = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
  score score = {0};
  puts("shape       N open  auto        s  best        s  estimate doubt took s");
  for (long i = 0; i < boards; i++) {
    const nq_board board = random_board((shape)(i % SHAPES), &random);
    judge((shape)(i % SHAPES), &board, &score);
  }
  printf("\n%d of %ld boards take the best engine from %g to %g s.\n", score.boards, boards,
         LEAST_SECONDS, MOST_SECONDS);
  printf("auto is within %g times of the best on %d; at worst it takes %.2f times as long.\n",
         FAIR_RATIO, score.fair_choices, score.worst_choice);
  printf("%d real times lie in the estimate's range; at worst it is %.2f times out.\n",
         score.within_range, score.worst_estimate);
  printf("An estimate takes at most %.2f times as long as its count.\n", score.longest_estimate);
  return EXIT_SUCCESS;
}
