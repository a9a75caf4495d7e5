#include "sampling/plausible.h"

#include "core/note.h"
#include "sampling/walks.h"

#include <math.h>

// In standard errors. A normal variable strays by 7 once in 4e11 draws, which leaves room for 34
// figures at a time and for skew. It strays by 2.5 to one side under once in 100.
static const double SUSPECTED = 3, REFUSED = 7, SURE = 2.5;
enum { SECOND_SAMPLE_TIMES = 4 };

// In core-seconds. A moment is enough to catch 2% at N=18.
static const double LEAST_SECONDS = 0.02, MOMENT = 0.4, MOST_SECONDS = 20;

// 2% of the count, but at least a moment unless the count itself is quicker.
static double seconds_to_walk(double count_seconds) {
  const double least = fmin(fmax(count_seconds, LEAST_SECONDS), MOMENT);
  return fmin(fmax(0.02 * count_seconds, least), MOST_SECONDS);
}

// Where solutions are rare, a sample that missed the heavy walks has both a low mean and a low
// standard error. The second term allows for that, as in Bernstein's inequality: a kind of walk
// that is due z * z / 2 times is missed as seldom as a normal variable strays by z.
static double margin(const nq_walks *walks, double standard_error, double z) {
  return z * standard_error + z * z / 2 * walks->heaviest;
}

typedef struct {
  nq_u128 counted;
  double mean, standard_error;
} figure;

static bool is_contradicted(figure figure, const nq_walks *walks, double z) {
  if (!figure.counted && figure.mean > 0) return true; // a walk has found a solution
  return !walks->estimate.is_thin &&
         fabs((double)figure.counted - figure.mean) > margin(walks, figure.standard_error, z);
}

typedef struct {
  const nq_board *board;
  nq_u128 total;
  const nq_uint128 *by_colour;
} claim;

static nq_status compare(const claim *claim, const nq_walks *walks, double z,
                         const nq_options *options) {
  const int n = claim->board->n;
  const nq_approximation *estimate = &walks->estimate;
  const figure whole = {claim->total, estimate->solutions, estimate->solutions_error};
  if (is_contradicted(whole, walks, z))
    return nq_note(options, NQ_CHECK_FAILED,
                   "CHECK FAILED: N=%d: the tasks give %s solutions, but an independent estimate "
                   "is %.5g, with a standard error of %.2g",
                   n, NQ_DECIMAL(whole.counted), whole.mean, whole.standard_error);
  for (int queens = 0; claim->by_colour && queens <= n; queens++) {
    const figure part = {nq_from_words(claim->by_colour[queens]), estimate->by_colour[queens],
                         estimate->by_colour_error[queens]};
    if (is_contradicted(part, walks, z))
      return nq_note(options, NQ_CHECK_FAILED,
                     "CHECK FAILED: N=%d: the tasks give %s solutions with %d queens on a1's "
                     "colour, but an independent estimate is %.5g, with a standard error of %.2g",
                     n, NQ_DECIMAL(part.counted), queens, part.mean, part.standard_error);
  }
  return NQ_OK;
}

// An error that is sure to be suspected is 11 standard errors of the second sample, and so refused.
static double error_caught(const nq_walks *first) {
  const double error = first->estimate.solutions_error;
  return (margin(first, error, SUSPECTED) + SURE * error) / first->estimate.solutions;
}

// Draws a sample of that many core-seconds, and a second if the first raises a suspicion.
static nq_status examine(const claim *claim, double seconds, const nq_options *options,
                         nq_plausibility *plausibility) {
  const nq_options silent = NQ_OPTIONS_INIT;
  const uint64_t seed = options->seed ? *options->seed : 0;
  *plausibility = (nq_plausibility){.estimate = NQ_APPROXIMATION_INIT};
  nq_walks first;
  nq_status status = nq_take_walks(claim->board, seconds, seed, options, &first);
  if (status != NQ_OK) return status;

  nq_walks last = first;
  if (compare(claim, &first, SUSPECTED, &silent) != NQ_OK) {
    status = nq_take_walks(claim->board, SECOND_SAMPLE_TIMES * seconds, ~seed, options, &last);
    if (status == NQ_OK) status = compare(claim, &last, REFUSED, options);
  }
  plausibility->estimate = last.estimate;
  if (status != NQ_STOPPED && !first.estimate.is_thin && !last.estimate.is_thin)
    plausibility->catches = error_caught(&first);
  return status;
}

nq_status nq_check_plausible(const nq_board *board, nq_u128 total, const nq_uint128 *by_colour,
                             double count_seconds, const nq_options *options,
                             nq_plausibility *plausibility) {
  const claim claim = {board, total, by_colour};
  const double seconds = seconds_to_walk(count_seconds);
  // A gross error need not wait for a long sample.
  nq_status status =
      seconds > MOMENT ? examine(&claim, LEAST_SECONDS, options, plausibility) : NQ_OK;
  if (status == NQ_OK) status = examine(&claim, seconds, options, plausibility);
  if (status != NQ_OK || plausibility->catches > 0) return status;
  return nq_note(
      options, NQ_OK,
      "N=%d: the sample is too thin to judge the total: few random walks, or none, reach a "
      "solution",
      board->n);
}
