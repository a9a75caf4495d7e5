#include "audit/gate.h"

#include "audit/disputes.h"
#include "audit/overruled.h"
#include "core/board.h"
#include "core/note.h"
#include "core/total.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const nq_ledger *ledger;
  const nq_scheme *scheme;
  const nq_scheme_kind *kind;
  nq_task_set added;
  nq_u128 numerator, by_shard[NQ_SUBTOTAL_SHARDS];
  nq_u128 twice_by_colour[NQ_MAX_N + 1]; // doubled, since two colours may share an odd numerator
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
  bool shared = false;
  const int first = sums->kind->first_colour_queens(sums->scheme, task, &shared);
  assert(first >= 0 && first <= n);
  // a1 is the bottom left square, which has the top left's colour only if n is odd.
  const int queens = n % 2 ? first : n - first;
  sums->twice_by_colour[queens] += numerator;
  sums->twice_by_colour[shared ? n - queens : queens] += numerator;
}

static nq_status add_task(void *context, const nq_entry *entry) {
  sums *sums = context;
  const uint64_t task = entry->record.task;
  if (!nq_task_set_add(&sums->added, task)) return NQ_OK;
  const nq_ruling *ruling = nq_ruling_on(sums->ledger, task);
  const nq_u128 numerator = ruling ? ruling->numerator : entry->record.numerator;
  sums->numerator += numerator;
  sums->by_shard[nq_shard_of(task, NQ_SUBTOTAL_SHARDS)] += numerator;
  if (sums->kind->first_colour_queens && numerator) add_by_colour(sums, task, numerator);
  return NQ_OK;
}

static nq_status add_up(sums *sums) {
  const nq_journal *count = sums->ledger->count;
  if (!nq_task_set_init(&sums->added, count->done.tasks)) return NQ_OUT_OF_MEMORY;
  const nq_status status = nq_journal_revisit(count, add_task, sums);
  if (status == NQ_OK && sums->added.members < sums->added.tasks)
    return nq_note(count->options, NQ_SYSTEM_ERROR, "records vanished while they were being read");
  for (int shard = 0; shard < NQ_SUBTOTAL_SHARDS; shard++)
    sums->inspection.by_shard[shard] = nq_to_words(sums->by_shard[shard]);
  return status;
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
  const nq_ledger *ledger = sums->ledger;
  bool conflict = false, difference = false;
  for (size_t i = 0; i < ledger->ruling_count; i++) {
    const nq_ruling *ruling = &ledger->rulings[i];
    conflict |= ruling->standing == NQ_DISPUTED && ruling->is_conflict;
    difference |= ruling->standing == NQ_DISPUTED && ruling->recount_differs;
  }
  const char *exception = ledger->settled ? ", except where a third machine has decided" : "";
  add_check(sums, !conflict, "no task is saved with two different counts%s", exception);
  if (ledger->audits.done.members)
    add_check(sums, !difference, "every recount agrees with what is saved%s", exception);
  return nq_note_disputes(ledger) == NQ_OK;
}

static bool check_against_published(sums *sums, nq_result *result) {
  const nq_scheme *scheme = sums->scheme;
  const bool passed =
      nq_check_total(scheme, sums->numerator, sums->ledger->count->options, result) == NQ_OK;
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
    nq_note(sums->ledger->count->options, NQ_CHECK_FAILED,
            "CHECK FAILED: a subtotal by colour is not a whole number");
  return add_check(sums, whole, "each subtotal by colour is a whole number");
}

// A sample that is too thin to judge is no check, and is not listed as one.
static nq_status check_against_estimate(sums *sums, nq_u128 total, double count_seconds) {
  nq_inspection *seen = &sums->inspection;
  const nq_status status =
      nq_check_plausible(&sums->scheme->board, total, seen->has_colours ? seen->by_colour : NULL,
                         count_seconds, sums->ledger->count->options, &seen->plausibility);
  seen->has_estimate = true;
  if (status != NQ_OK || seen->plausibility.catches > 0)
    add_check(sums, status == NQ_OK, "the total%s an independent estimate",
              seen->has_colours ? " and its subtotals by colour fit" : " fits");
  return status;
}

static nq_status inspect(sums *sums, double count_seconds, nq_result *result) {
  const nq_task_set *done = &sums->ledger->count->done;
  if (!check_agreement(sums)) return NQ_CHECK_FAILED;
  if (done->members < done->tasks) return NQ_INCOMPLETE;
  nq_status status = nq_check_overruled_machines(sums->ledger);
  if (status == NQ_CHECK_FAILED)
    add_check(sums, false,
              "all the work of machines that miscounted repeatedly has been recounted");
  if (status == NQ_OK) status = add_up(sums);
  if (status != NQ_OK) return status;
  const bool fits_published = check_against_published(sums, result);
  if (!check_colours(sums) || !fits_published) return NQ_CHECK_FAILED;
  if (result->check == NQ_CHECK_MATCH) return NQ_OK;
  return check_against_estimate(sums, nq_from_words(result->all), count_seconds);
}

// ---- The gate ----

nq_status nq_pass_gate(const nq_ledger *ledger, double count_seconds, nq_result *result,
                       nq_inspection *inspection) {
  sums *sums = calloc(1, sizeof *sums); // too large for a small thread's stack
  if (!sums) return NQ_OUT_OF_MEMORY;
  sums->ledger = ledger;
  sums->scheme = &ledger->count->plan->scheme;
  sums->kind = kind_of(ledger->count->plan);
  const nq_status status = inspect(sums, count_seconds, result);
  if (status != NQ_OK && result->check != NQ_CHECK_MISMATCH)
    result->count = result->all = nq_to_words(0);
  if (inspection) *inspection = sums->inspection;
  nq_task_set_free(&sums->added);
  free(sums);
  return status;
}

nq_status nq_total_of(nq_journal *count, double count_seconds, nq_result *result) {
  nq_ledger ledger = {0};
  nq_status status = nq_ledger_open(&ledger, count, false);
  if (status == NQ_OK) status = nq_pass_gate(&ledger, count_seconds, result, NULL);
  nq_ledger_close(&ledger);
  if (status != NQ_INCOMPLETE) return status;
  return nq_note(count->options, status,
                 "no total yet: %" PRIu64 " of %" PRIu64 " tasks are missing",
                 count->done.tasks - count->done.members, count->done.tasks);
}

nq_status nq_check_disputes(nq_journal *count) {
  nq_ledger ledger = {0};
  nq_status status = nq_ledger_open(&ledger, count, false);
  if (status == NQ_OK) status = nq_note_disputes(&ledger);
  nq_ledger_close(&ledger);
  return status;
}
