#include "support/false_alarms.h"

#include "sampling/plausible.h"
#include "support/support.h"

typedef struct {
  int n;
  nq_uint128 *by_colour;
  uint64_t total;
} listing;

static int add_solution(const int *columns, void *context) {
  listing *list = context;
  int queens = 0;
  for (int rank = 0; rank < list->n; rank++) queens += columns[list->n - 1 - rank] % 2 == rank % 2;
  list->by_colour[queens].low++;
  list->total++;
  return 0;
}

uint64_t list_by_colour(const nq_board *board, nq_uint128 *by_colour) {
  listing list = {board->n, by_colour, 0};
  assert_int_equal(nq_list(board, NULL, add_solution, &list), NQ_OK);
  return list.total;
}

static int between(int least, int most, uint64_t *random) {
  return least + (int)nq_random_below(random, (uint64_t)most - (uint64_t)least + 1);
}

// Queens keep to a few diagonals, which wrap round. Walks on it differ greatly in weight.
static nq_board banded_board(int n, uint64_t *random) {
  nq_board board = blocked_board(n, 5, random);
  const int slope = between(0, 3, random), width = between(n / 3, n / 2 + 1, random);
  for (int row = 0; row < n; row++)
    for (int i = width; i < n; i++) nq_board_block(&board, row, (slope * row + i) % n);
  return board;
}

static nq_board awkward_board(uint64_t *random) {
  const int kind = between(0, 4, random), size = between(0, 7, random);
  switch (kind) {
  case 0: return blocked_board(5 + size, between(0, 60, random), random);
  case 1: return blocked_board(12 + size / 2, between(35, 65, random), random);
  case 2: return blocked_board(17 + size, between(70, 80, random), random);
  case 3: return banded_board(10 + size, random);
  default: return nearly_full_board(18 + 2 * size, between(9, 14, random), random);
  }
}

void assert_no_false_alarm(int boards) {
  int judged = 0, few = 0, none = 0;
  for (uint64_t seed = 0; seed < (uint64_t)boards; seed++) {
    uint64_t random = seed;
    const nq_board board = awkward_board(&random);
    nq_uint128 by_colour[NQ_MAX_N + 1] = {{0}};
    const uint64_t total = list_by_colour(&board, by_colour);
    const nq_options options = {sizeof options, .seed = &seed};
    nq_plausibility found;
    if (nq_check_plausible(&(nq_claim){&board, total, .by_colour = by_colour}, &options, &found) !=
        NQ_OK)
      fail_msg("board %d has %g solutions, and is refused for an estimate of %g", (int)seed,
               (double)total, found.estimate.solutions);
    judged += found.catches > 0;
    few += total > 0 && total < 100;
    none += total == 0;
  }
  print_message("%d boards: %d judged, %d with under 100 solutions, %d with none\n", boards, judged,
                few, none);
  assert_true(judged > boards / 4 && few > boards / 10 && none > boards / 10);
}
