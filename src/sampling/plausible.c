#include "sampling/plausible.h"

#include "core/note.h"
#include "sampling/walks.h"

#include <math.h>

// In standard errors. A normal variable strays by 7 once in 4e11 draws, which leaves room for 34
// figures at a time and for skew. An error of 5.5 is suspected 99 times in 100, and is then 11 in
// the second sample.
static const double SUSPECTED = 3, REFUSED = 7, CAUGHT = 5.5;
enum { SECOND_SAMPLE_TIMES = 4 };

double nq_seconds_to_walk(double count_seconds) {
  const double SHARE = 0.02, MOST = 20;
  const double moment = fmin(fmax(count_seconds, 0.02), 0.3); // shorter for a count that is quicker
  return fmin(fmax(SHARE * count_seconds, moment), MOST);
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

static nq_status compare(int n, nq_u128 total, const nq_uint128 *by_colour, const nq_walks *walks,
                         double z, const nq_options *options) {
  const nq_approximation *estimate = &walks->estimate;
  const figure whole = {total, estimate->solutions, estimate->solutions_error};
  if (is_contradicted(whole, walks, z))
    return nq_note(options, NQ_CHECK_FAILED,
                   "CHECK FAILED: N=%d: the tasks give %s solutions, but an independent estimate "
                   "is %.5g, with a standard error of %.2g",
                   n, NQ_DECIMAL(total), whole.mean, whole.standard_error);
  for (int queens = 0; by_colour && queens <= n; queens++) {
    const figure part = {nq_from_words(by_colour[queens]), estimate->by_colour[queens],
                         estimate->by_colour_error[queens]};
    if (is_contradicted(part, walks, z))
      return nq_note(options, NQ_CHECK_FAILED,
                     "CHECK FAILED: N=%d: the tasks give %s solutions with %d queens on a1's "
                     "colour, but an independent estimate is %.5g, with a standard error of %.2g",
                     n, NQ_DECIMAL(part.counted), queens, part.mean, part.standard_error);
  }
  return NQ_OK;
}

nq_status nq_check_plausible(const nq_board *board, nq_u128 total, const nq_uint128 *by_colour,
                             double count_seconds, const nq_options *options,
                             nq_plausibility *plausibility) {
  const nq_options silent = NQ_OPTIONS_INIT;
  const double seconds = nq_seconds_to_walk(count_seconds);
  const uint64_t seed = options->seed ? *options->seed : 0;
  nq_walks walks;
  nq_status status = nq_take_walks(board, seconds, seed, options, &walks);
  const bool is_suspect =
      status == NQ_OK && compare(board->n, total, by_colour, &walks, SUSPECTED, &silent) != NQ_OK;
  // The first sample decides whether there is a second, and so what is caught.
  const bool is_thin = status != NQ_OK || walks.estimate.is_thin;
  plausibility->catches = is_thin ? 0
                                  : (margin(&walks, walks.estimate.solutions_error, SUSPECTED) +
                                     (CAUGHT - SUSPECTED) * walks.estimate.solutions_error) /
                                        walks.estimate.solutions;
  if (is_suspect) {
    status = nq_take_walks(board, SECOND_SAMPLE_TIMES * seconds, ~seed, options, &walks);
    if (status == NQ_OK) status = compare(board->n, total, by_colour, &walks, REFUSED, options);
  }
  if (walks.estimate.is_thin) plausibility->catches = 0;
  plausibility->estimate = walks.estimate;
  if (status != NQ_OK || plausibility->catches > 0) return status;
  return nq_note(options, NQ_OK,
                 "N=%d: the sample is too thin to judge the total: few random walks, or none, "
                 "reach a solution",
                 board->n);
}
