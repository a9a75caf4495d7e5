#include "sampling/plausible.h"

#include "core/note.h"
#include "sampling/walks.h"

#include <math.h>
#include <stdio.h>

// These are distances from the estimate, in standard errors. A figure beyond SUSPECTED gets a
// second sample, and a figure beyond REFUSED in that sample is refused. A normal variable strays by
// 7 once in 4e11 draws, which leaves room for skew and for testing 34 figures at a time. It strays
// by SURE to one side less than once in 100.
static const double SUSPECTED = 3, REFUSED = 7, SURE = 2.5;
enum { SECOND_SAMPLE_TIMES = 4 };

// The time to spend on walks, in core-seconds. A MOMENT is enough to catch an error of 2% at N=18.
static const double LEAST_SECONDS = 0.02, MOMENT = 0.4, MOST_SECONDS = 20;

// The walks get 2% of the count's time. They get at least a MOMENT, unless the count itself is
// quicker than that.
static double seconds_to_walk(double count_seconds) {
  const double least = fmin(fmax(count_seconds, LEAST_SECONDS), MOMENT);
  return fmin(fmax(0.02 * count_seconds, least), MOST_SECONDS);
}

// How far a true figure may lie from the estimate. Where solutions are rare, a sample that missed
// the heavy walks has both a low mean and a low standard error. The second term allows for that, as
// in Bernstein's inequality: if a kind of walk is expected z * z / 2 times, a sample misses it
// about as seldom as a normal variable strays by z.
static double margin(const nq_walks *walks, double standard_error, double z) {
  return z * standard_error + z * z / 2 * walks->heaviest;
}

// A figure is a number that we check. Its index is TOTAL for the total. Any index from 0 stands for
// the solutions that have that many queens on a1's colour.
enum { NO_FIGURE = -2, TOTAL = -1 };

typedef struct {
  nq_u128 counted;
  double mean, standard_error;
} figure;

static figure figure_of(const nq_claim *claim, const nq_walks *walks, int index) {
  const nq_approximation *estimate = &walks->estimate;
  if (index == TOTAL) return (figure){claim->total, estimate->solutions, estimate->solutions_error};
  return (figure){nq_from_words(claim->by_colour[index]), estimate->by_colour[index],
                  estimate->by_colour_error[index]};
}

static bool is_far_from(double value, figure figure, const nq_walks *walks, double z) {
  return fabs(value - figure.mean) > margin(walks, figure.standard_error, z);
}

static int first_contradicted(const nq_claim *claim, const nq_walks *walks, double z) {
  for (int index = TOTAL; index <= (claim->by_colour ? claim->board->n : TOTAL); index++) {
    const figure figure = figure_of(claim, walks, index);
    if (!figure.counted && figure.mean > 0) return index; // a walk has found a solution
    if (!walks->estimate.is_thin && is_far_from((double)figure.counted, figure, walks, z))
      return index;
  }
  return NO_FIGURE;
}

// The walks in one order of the rows may all miss a rare start that leads to many solutions. We
// conclude that they did if the walks in the other order agree with the count, and are far from the
// doubted estimate.
static bool is_refuted_by(const nq_walks *other, const nq_claim *claim, figure doubted, int index) {
  const figure second = figure_of(claim, other, index);
  return doubted.counted && first_contradicted(claim, other, REFUSED) == NO_FIGURE &&
         !is_far_from((double)doubted.counted, second, other, SUSPECTED) &&
         is_far_from(doubted.mean, second, other, SUSPECTED);
}

static nq_status note_dissent(const nq_claim *claim, figure figure, int index,
                              const nq_options *options) {
  const bool stands = claim->is_counted_two_ways;
  char which[64] = "";
  if (index != TOTAL) snprintf(which, sizeof which, " with %d queens on a1's colour", index);
  nq_note(options, stands ? NQ_OK : NQ_CHECK_FAILED,
          "%sN=%d: the tasks give %s solutions%s, but an independent estimate is %.5g, with a "
          "standard error of %.2g",
          stands ? "" : "CHECK FAILED: ", claim->board->n, NQ_DECIMAL(figure.counted), which,
          figure.mean, figure.standard_error);
  if (stands) return nq_note(options, NQ_OK, "the total stands, since it was counted in two ways");
  return nq_note(options, NQ_CHECK_FAILED,
                 "the estimate can be wrong, so a total stands if it is counted in two ways: count "
                 "with --double-check, or save a count of --engine split in DIR and run `nqueens "
                 "audit DIR --sample all --save DIR`");
}

// The least error that we are sure to catch, as a share of the total. An error that the first
// sample is sure to suspect is 11 standard errors of the larger second sample, which therefore
// refuses it.
static double error_caught(const nq_walks *first) {
  const double error = first->estimate.solutions_error;
  return (margin(first, error, SUSPECTED) + SURE * error) / first->estimate.solutions;
}

static void conclude(const nq_walks *first, const nq_walks *last, nq_plausibility *plausibility) {
  const bool is_thin = first->estimate.is_thin || last->estimate.is_thin;
  *plausibility = (nq_plausibility){is_thin ? NQ_ESTIMATE_TOO_THIN : NQ_ESTIMATE_AGREES,
                                    last->estimate, is_thin ? 0 : error_caught(first)};
}

// Draws a sample of that many core-seconds, and a larger sample if the first raises a suspicion.
// Before it refuses the claim, it draws a third sample, which takes the rows in the other order.
static nq_status examine(const nq_claim *claim, double seconds, const nq_options *options,
                         nq_plausibility *plausibility) {
  const uint64_t seed = options->seed ? *options->seed : 0;
  const double more_seconds = SECOND_SAMPLE_TIMES * seconds;
  nq_walks first, second, other;
  nq_status status = nq_take_walks(claim->board, NQ_FIXED_ORDER, seconds, seed, options, &first);
  if (status != NQ_OK) return status;
  conclude(&first, &first, plausibility);
  if (first_contradicted(claim, &first, SUSPECTED) == NO_FIGURE) return NQ_OK;

  status = nq_take_walks(claim->board, NQ_FIXED_ORDER, more_seconds, ~seed, options, &second);
  if (status != NQ_OK) return status;
  conclude(&first, &second, plausibility);
  const int index = first_contradicted(claim, &second, REFUSED);
  if (index == NO_FIGURE) return NQ_OK;

  const figure doubted = figure_of(claim, &second, index);
  status = nq_take_walks(claim->board, NQ_NARROWEST_NEXT, fmax(more_seconds, MOMENT), seed, options,
                         &other);
  if (status != NQ_OK) return status;
  if (is_refuted_by(&other, claim, doubted, index)) {
    conclude(&other, &other, plausibility);
    return NQ_OK;
  }
  plausibility->check = NQ_ESTIMATE_DISAGREES;
  return note_dissent(claim, doubted, index, options);
}

nq_status nq_check_plausible(const nq_claim *claim, const nq_options *options,
                             nq_plausibility *plausibility) {
  const double seconds = seconds_to_walk(claim->count_seconds);
  *plausibility = (nq_plausibility){.estimate = NQ_APPROXIMATION_INIT};
  // Try a short sample first, so that a gross error is reported without waiting for a long one.
  nq_status status =
      seconds > MOMENT ? examine(claim, LEAST_SECONDS, options, plausibility) : NQ_OK;
  if (status == NQ_OK && plausibility->check != NQ_ESTIMATE_DISAGREES)
    status = examine(claim, seconds, options, plausibility);
  if (status != NQ_OK || plausibility->check != NQ_ESTIMATE_TOO_THIN) return status;
  return nq_note(options, NQ_OK,
                 "N=%d: the total is unchecked, since the sample is too thin to judge it: few "
                 "random walks, or none, reach a solution",
                 claim->board->n);
}
