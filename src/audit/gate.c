#include "audit/gate.h"

#include "audit/disputes.h"
#include "core/board.h"
#include "core/note.h"
#include "core/total.h"
#include "util/bits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const nq_rulings *rulings;
  const nq_options *options;
  const nq_scheme *scheme;
  const nq_scheme_kind *kind;
  nq_u128 numerator, by_shard[NQ_SUBTOTAL_SHARDS];
  // The subtotals are doubled, since an odd numerator may be divided equally between two of them.
  nq_u128 twice_by_colour[NQ_MAX_N + 1];
  nq_inspection inspection;
} sums;

// ---- Adding up ----

static const nq_scheme_kind *kind_of(const nq_plan *plan) {
  const nq_scheme_kind *const *kind = plan->engine->schemes;
  while (strcmp((*kind)->name, plan->scheme.name) != 0) kind++;
  return *kind;
}

static void add_by_colour(sums *sums, uint64_t task, nq_u128 numerator) {
  const int n = sums->scheme->board.n;
  bool is_divided = false;
  const int first = sums->kind->first_colour_queens(sums->scheme, task, &is_divided);
  assert(first >= 0 && first <= n);
  // a1 is the bottom left square, which has the top left's colour only if n is odd.
  const int queens = n % 2 ? first : n - first;
  sums->twice_by_colour[queens] += numerator;
  sums->twice_by_colour[is_divided ? n - queens : queens] += numerator;
}

static void add_up(sums *sums) {
  for (uint64_t task = 0; task < sums->scheme->tasks; task++) {
    const nq_u128 numerator =
        nq_count_of(nq_entries_of(sums->rulings->ledger, task))->record.numerator;
    sums->numerator += numerator;
    sums->by_shard[nq_shard_of(task, NQ_SUBTOTAL_SHARDS)] += numerator;
    if (sums->kind->first_colour_queens && numerator) add_by_colour(sums, task, numerator);
  }
  for (int shard = 0; shard < NQ_SUBTOTAL_SHARDS; shard++)
    sums->inspection.by_shard[shard] = nq_to_words(sums->by_shard[shard]);
}

// ---- Checks. Each returns whether it passed. ----

__attribute__((format(printf, 3, 4))) static bool add_check(sums *sums, bool passed,
                                                            const char *format, ...) {
  nq_inspection *inspection = &sums->inspection;
  assert(inspection->check_count < NQ_LENGTH(inspection->checks));
  nq_verdict *check = &inspection->checks[inspection->check_count++];
  check->passed = passed;
  va_list values;
  va_start(values, format);
  vsnprintf(check->claim, sizeof check->claim, format, values);
  va_end(values);
  return passed;
}

static bool check_agreement(sums *sums) {
  const nq_rulings *rulings = sums->rulings;
  nq_ruling any = {0};
  NQ_FOR_EACH_TASK(task, &rulings->disputed) {
    const nq_ruling ruling = nq_rule_on(rulings->ledger, task);
    any.counts_differ |= ruling.counts_differ;
    any.recount_differs |= ruling.recount_differs;
    any.awaits_audit |= ruling.awaits_audit;
  }
  add_check(sums, !any.counts_differ, "no task is saved with two different counts");
  if (rulings->audited.members)
    add_check(sums, !any.recount_differs, "every recount agrees with what is saved");
  if (any.awaits_audit)
    add_check(sums, false, "an audit agrees with each count from which a dropped record differs");
  return nq_note_disputes(rulings, sums->options) == NQ_OK;
}

static bool check_against_published(sums *sums, nq_result *result) {
  const nq_scheme *scheme = sums->scheme;
  const bool passed = nq_check_total(scheme, sums->numerator, sums->options, result) == NQ_OK;
  const bool divides = sums->numerator % scheme->denominator == 0;
  if (scheme->denominator > 1)
    add_check(sums, divides, "the numerators add up to a multiple of %u", scheme->denominator);
  if (result->source)
    add_check(sums, passed, "the total is the known value (%s)", result->source);
  else if (divides && nq_board_is_empty(&scheme->board))
    add_check(sums, passed,
              "modulo 8, the total fits the published numbers of symmetric solutions");
  return passed;
}

static bool check_colours(sums *sums) {
  if (!sums->kind->first_colour_queens) return true;
  const unsigned divisor = 2 * sums->scheme->denominator;
  bool whole = true;
  for (int queens = 0; queens <= NQ_MAX_N; queens++) {
    whole &= sums->twice_by_colour[queens] % divisor == 0;
    sums->inspection.by_colour[queens] = nq_to_words(sums->twice_by_colour[queens] / divisor);
  }
  sums->inspection.has_colours = whole;
  if (!whole)
    nq_note(sums->options, NQ_CHECK_FAILED,
            "CHECK FAILED: a subtotal by colour is not a whole number");
  return add_check(sums, whole, "each subtotal by colour is a whole number");
}

// An estimate that found too few solutions to judge, or that is overruled, is not listed as a
// check. Only a full audit by a second route can overrule it, since the same code would repeat a
// fault.
static nq_status check_against_estimate(sums *sums, double count_seconds, nq_result *result) {
  nq_inspection *seen = &sums->inspection;
  const nq_claim claim = {&sums->scheme->board, nq_from_words(result->all),
                          seen->has_colours ? seen->by_colour : NULL, count_seconds,
                          result->is_counted_two_ways};
  const nq_status status = nq_check_plausible(&claim, sums->options, &seen->plausibility);
  result->estimate_check = seen->plausibility.check;
  if (status != NQ_OK || result->estimate_check == NQ_ESTIMATE_AGREES)
    add_check(sums, status == NQ_OK, "the total%s an independent estimate",
              seen->has_colours ? " and its subtotals by colour fit" : " fits");
  return status;
}

static nq_status inspect(sums *sums, double count_seconds, nq_result *result) {
  const nq_rulings *rulings = sums->rulings;
  if (!check_agreement(sums)) return NQ_CHECK_FAILED;
  if (rulings->done.members < sums->scheme->tasks) return NQ_INCOMPLETE;
  result->is_counted_two_ways =
      rulings->ledger->plan->engine->recount && rulings->audited.members == sums->scheme->tasks;
  nq_note_lone_winners(rulings, sums->options);
  add_up(sums);
  const bool fits_published = check_against_published(sums, result);
  if (!check_colours(sums) || !fits_published) return NQ_CHECK_FAILED;
  if (result->check == NQ_CHECK_MATCH) return NQ_OK;
  return check_against_estimate(sums, count_seconds, result);
}

// ---- The gate ----

nq_status nq_pass_gate(const nq_rulings *rulings, double count_seconds, const nq_options *options,
                       nq_result *result, nq_inspection *inspection) {
  sums *sums = calloc(1, sizeof *sums); // too large for a small thread's stack
  if (!sums) return NQ_OUT_OF_MEMORY;
  sums->rulings = rulings;
  sums->options = options;
  sums->scheme = &rulings->ledger->plan->scheme;
  sums->kind = kind_of(rulings->ledger->plan);
  const nq_status status = inspect(sums, count_seconds, result);
  if (status != NQ_OK && result->check != NQ_CHECK_MISMATCH)
    result->count = result->all = nq_to_words(0);
  if (inspection) *inspection = sums->inspection;
  free(sums);
  return status;
}
