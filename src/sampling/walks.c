// Knuth's estimator (Estimating the efficiency of backtrack programs, 1975). A walk puts a queen on
// a random open square in each row, and its weight is the product of the numbers of choices. The
// mean weight, with zero for a dead end, is the number of solutions. The last rows are searched in
// full, since that is where most walks would die. Searching 8 rows gives the least variance for the
// time.
#include "sampling/walks.h"

#include "core/random.h"
#include "core/system/resources.h"
#include "core/system/team.h"
#include "core/watch.h"
#include "util/bits.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

enum { SEARCHED_ROWS = 8, STEPS_IN_BATCH = 1 << 15, TOTAL = NQ_MAX_N + 1 };
static const double SECONDS_A_STEP = 14e-9;

typedef struct {
  uint64_t walks, steps;
  double sum[TOTAL + 1], squares[TOTAL + 1]; // by the queens on a1's colour, and then in total
  double heaviest;
} moments;

typedef struct {
  const nq_board *board;
  nq_walk_order order;
  int rows[NQ_MAX_N]; // in the fixed order
  uint64_t seed, batches;
  _Atomic uint64_t next_batch;
  nq_watch watch;
  pthread_mutex_t lock; // for the moments
  moments moments;
} sample;

typedef struct {
  uint64_t columns, rising, falling; // the lines that are taken
  int on_colour;                     // queens on a1's colour
} queens;

static uint32_t open_squares(const nq_board *board, queens q, int row) {
  return board->allowed[row] & ~(q.columns | q.rising >> row | q.falling >> (board->n - 1 - row));
}

static queens with_queen(const nq_board *board, queens q, int row, int column) {
  const int rank = board->n - 1 - row;
  const uint64_t bit = UINT64_C(1) << column;
  return (queens){q.columns | bit, q.rising | bit << row, q.falling | bit << rank,
                  q.on_colour + ((rank + column) % 2 == 0)};
}

// Brings the row with the fewest open squares to the front of those that are left.
static void put_narrowest_next(const nq_board *board, queens q, int rows[], int depth) {
  for (int i = depth, fewest = INT_MAX; i < board->n; i++) {
    const int row = rows[i], open = nq_popcount(open_squares(board, q, row));
    if (open >= fewest) continue;
    fewest = open;
    rows[i] = rows[depth];
    rows[depth] = row;
  }
}

// Adds the completions to `found`, and returns the steps that it took.
static int search(const nq_board *board, const int rows[], queens q, int depth, int *found) {
  if (depth == board->n) {
    found[q.on_colour]++;
    found[TOTAL]++;
    return 1;
  }
  const int row = rows[depth];
  int steps = 1;
  for (uint32_t open = open_squares(board, q, row); open; open &= open - 1)
    steps += search(board, rows, with_queen(board, q, row, nq_lowest(open)), depth + 1, found);
  return steps;
}

static void walk(const sample *sample, uint64_t *random, moments *moments) {
  const nq_board *board = sample->board;
  queens q = {0};
  double weight = 1;
  int depth = 0, found[TOTAL + 1] = {0}, rows[NQ_MAX_N];
  memcpy(rows, sample->rows, sizeof rows);
  for (; depth < board->n - SEARCHED_ROWS; depth++) {
    if (sample->order == NQ_NARROWEST_NEXT) put_narrowest_next(board, q, rows, depth);
    const int row = rows[depth];
    const uint32_t open = open_squares(board, q, row);
    if (!open) break;
    const int choices = nq_popcount(open), choice = (int)(nq_random_fraction(random) * choices);
    q = with_queen(board, q, row, nq_nth_lowest(open, choice));
    weight *= choices;
  }
  moments->walks++;
  moments->steps += (uint64_t)(depth + search(board, rows, q, depth, found));
  moments->heaviest = NQ_MAX(moments->heaviest, weight * NQ_MAX(found[TOTAL], 1));
  for (int i = 0; found[TOTAL] && i <= TOTAL; i++) {
    moments->sum[i] += weight * found[i];
    moments->squares[i] += weight * found[i] * weight * found[i];
  }
}

static void walk_on_thread(void *context, int thread, int threads) {
  (void)thread;
  (void)threads;
  sample *sample = context;
  for (uint64_t batch;
       (batch = sample->next_batch++) < sample->batches && !nq_watch_poll(&sample->watch);) {
    uint64_t random = sample->seed ^ nq_random(&batch);
    moments own = {0}, *all = &sample->moments;
    while (own.steps < STEPS_IN_BATCH) walk(sample, &random, &own);
    pthread_mutex_lock(&sample->lock);
    all->walks += own.walks;
    all->heaviest = NQ_MAX(all->heaviest, own.heaviest);
    for (int i = 0; i <= TOTAL; i++) {
      all->sum[i] += own.sum[i];
      all->squares[i] += own.squares[i];
    }
    pthread_mutex_unlock(&sample->lock);
  }
}

// Narrow rows come first, so that no walk dies on a queen that was placed from the start. The rest
// go from the top down, since skipping about among them raises the variance.
static void order_rows(sample *sample) {
  const int n = sample->board->n, wide = (n + 1) / 2;
  for (int width = 0, depth = 0; width <= wide; width++)
    for (int row = 0; row < n; row++)
      if (NQ_MIN(nq_popcount(sample->board->allowed[row]), wide) == width)
        sample->rows[depth++] = row;
}

static void summarize(const moments *moments, int index, double *mean, double *standard_error) {
  const double walks = (double)moments->walks;
  *mean = moments->sum[index] / walks;
  *standard_error = sqrt(fmax(moments->squares[index] / walks - *mean * *mean, 0) / walks);
}

int nq_walking_threads(const nq_options *options) {
  const int available = nq_default_threads(nq_own_limits());
  return options->threads ? NQ_MIN(options->threads, available) : available;
}

nq_status nq_take_walks(const nq_board *board, nq_walk_order order, double core_seconds,
                        uint64_t seed, const nq_options *options, nq_walks *walks) {
  const double batches = fmin(1 + core_seconds / SECONDS_A_STEP / STEPS_IN_BATCH, 0x1p62);
  sample sample = {.board = board,
                   .order = order,
                   .seed = nq_random(&seed),
                   .batches = (uint64_t)batches,
                   .watch = nq_watch_for_stop(options),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
  order_rows(&sample);
  nq_lead_team(walk_on_thread, &sample, (int)fmin(nq_walking_threads(options), batches));
  *walks = (nq_walks){.estimate = NQ_APPROXIMATION_INIT};
  if (sample.watch.status != NQ_OK) return sample.watch.status;

  nq_approximation *estimate = &walks->estimate;
  estimate->walks = sample.moments.walks;
  summarize(&sample.moments, TOTAL, &estimate->solutions, &estimate->solutions_error);
  for (int i = 0; i <= board->n; i++)
    summarize(&sample.moments, i, &estimate->by_colour[i], &estimate->by_colour_error[i]);
  walks->heaviest = sample.moments.heaviest / (double)estimate->walks;
  // The standard error means little while a few walks, seen or missed, could decide the mean.
  estimate->is_thin = estimate->solutions < 50 * walks->heaviest;
  return NQ_OK;
}
