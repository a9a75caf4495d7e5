// A solution that a turn fixes is made of whole orbits: pairs of queens for the half turn, fours
// for the quarter turn, and the centre of an odd board. So the search places an orbit at a time,
// and is a half or a quarter as deep as a plain one. Its time goes to mispredicted branches.
#include "symmetry/turns.h"

#include "core/run/runner.h"
#include "core/system/resources.h"
#include "util/bits.h"

// A task fixes the first orbits: the digits of its number in base n are their columns.
enum { TASK_ORBITS = 3 };

// The rows, columns and diagonals that some queens take.
typedef struct {
  uint32_t rows, columns;
  uint64_t rising, falling; // bits row + column, and column - row + 31
} lines;

typedef struct {
  int n;
  uint32_t upper_rows;                 // every orbit but the centre has a queen in one of these
  uint32_t usable[NQ_MAX_N / 2];       // the allowed squares whose orbits do not attack themselves
  lines orbit[NQ_MAX_N / 2][NQ_MAX_N]; // the lines that each square's orbit takes
  lines centre;
} orbits;

static lines joined(lines a, lines b) {
  return (lines){a.rows | b.rows, a.columns | b.columns, a.rising | b.rising,
                 a.falling | b.falling};
}

static lines lines_through(int row, int column) {
  return (lines){1U << row, 1U << column, UINT64_C(1) << (row + column),
                 UINT64_C(1) << (column - row + NQ_MAX_N - 1)};
}

static uint32_t attacked(lines taken, int row) {
  return taken.columns | (uint32_t)(taken.rising >> row | taken.falling >> (NQ_MAX_N - 1 - row));
}

// False if two of the orbit's queens attack each other.
static bool trace_orbit(int n, nq_turn turn, int row, int column, lines *orbit) {
  for (int quarters = 0; quarters < 4; quarters++) {
    if (quarters % turn == 0) {
      if (orbit->rows >> row & 1 || attacked(*orbit, row) >> column & 1) return false;
      *orbit = joined(*orbit, lines_through(row, column));
    }
    const int old_row = row;
    row = column;
    column = n - 1 - old_row;
  }
  return true;
}

// The board is symmetric, so it allows an orbit if it allows one of its squares.
static void trace_orbits(const nq_board *board, nq_turn turn, orbits *all) {
  const int n = board->n;
  *all = (orbits){.n = n, .upper_rows = nq_low_bits(n / 2)};
  if (n % 2) all->centre = lines_through(n / 2, n / 2);
  for (int row = 0; row < n / 2; row++)
    for (int column = 0; column < n; column++)
      if (trace_orbit(n, turn, row, column, &all->orbit[row][column]))
        all->usable[row] |= board->allowed[row] & 1U << column;
}

// The taken lines are symmetric, so an orbit is free if one of its squares is.
static uint32_t open_squares(const orbits *all, lines taken, int row) {
  return all->usable[row] & ~attacked(taken, row);
}

// The open row nearest the middle, whose queen attacks the most; -1 if the board is full.
static int next_row(const orbits *all, lines taken) {
  const uint32_t rows = all->upper_rows & ~taken.rows;
  return rows ? 31 - __builtin_clz(rows) : -1;
}

static uint64_t search(nq_worker *worker, const orbits *all, lines taken) {
  const int row = next_row(all, taken);
  if (row < 0) return 1;
  uint32_t open = open_squares(all, taken, row);
  if (!open || nq_worker_step(worker)) return 0;
  uint64_t solutions = 0;
  for (; open; open &= open - 1)
    solutions += search(worker, all, joined(taken, all->orbit[row][nq_lowest(open)]));
  return solutions;
}

static nq_u128 count_task(const void *context, nq_worker *worker, uint64_t task) {
  const orbits *all = context;
  lines taken = all->centre;
  for (int placed = 0; placed < TASK_ORBITS; placed++, task /= (uint64_t)all->n) {
    const int row = next_row(all, taken), column = (int)(task % (uint64_t)all->n);
    if (row < 0) return task == 0; // a full board counts once, whatever digits are left
    if (!(open_squares(all, taken, row) >> column & 1)) return 0;
    taken = joined(taken, all->orbit[row][column]);
  }
  return search(worker, all, taken);
}

nq_status nq_count_fixed(const nq_board *board, nq_turn turn, const nq_options *options,
                         uint64_t *count) {
  const int n = board->n;
  *count = 0;
  if (n % 2 && !(board->allowed[n / 2] >> n / 2 & 1)) return NQ_OK; // the centre must have a queen
  orbits all;
  trace_orbits(board, turn, &all);
  // Mirroring a solution gives another, so keep the first queen in the left half, and double the
  // count afterwards.
  if (n > 1) all.usable[n / 2 - 1] &= nq_low_bits(n / 2);

  uint64_t tasks = 1;
  for (int digit = 0; digit < TASK_ORBITS; digit++) tasks *= (uint64_t)n;
  const nq_job job = {.costs = nq_equal_costs(tasks),
                      .count = count_task,
                      .context = &all,
                      .threads = options->threads ? options->threads
                                                  : nq_threads_for(n, nq_limits_for(n))};
  nq_outcome outcome;
  const nq_status status = nq_run(&job, NULL, options, &outcome);
  *count = (uint64_t)outcome.numerator * (n > 1 ? 2 : 1);
  return status;
}
