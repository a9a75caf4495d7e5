#include "core/total.h"

#include "core/board.h"
#include "core/known.h"
#include "core/note.h"

#include <assert.h>

// The numbers of symmetric solutions are published even for boards that have no known value. By
// Burnside's lemma they fix the total modulo 8. That tests the weights that an engine gives for
// symmetry, and little else.
static nq_status check_residue(int n, nq_u128 count, const nq_options *options) {
  const unsigned residue = (unsigned)(count % 8);
  const unsigned required = (unsigned)(-nq_burnside_sum(n, 0, nq_known_turns(n)) % 8);
  if (residue == required)
    return nq_note(options, NQ_OK,
                   "N=%d: the total is %u modulo 8, as its symmetric solutions require", n,
                   residue);
  return nq_note(
      options, NQ_CHECK_FAILED,
      "CHECK FAILED: N=%d: the total is %u modulo 8, but its symmetric solutions require %u", n,
      residue, required);
}

static nq_status compare(int n, nq_u128 count, nq_known known, const nq_options *options,
                         nq_result *result) {
  result->known = nq_to_words(known.count);
  result->source = known.source;
  result->check = count == known.count ? NQ_CHECK_MATCH : NQ_CHECK_MISMATCH;
  if (count == known.count) return NQ_OK;
  return nq_note(options, NQ_CHECK_FAILED,
                 "MISMATCH: N=%d counted %s, but the known value is %s (%s)", n, NQ_DECIMAL(count),
                 NQ_DECIMAL(known.count), known.source);
}

nq_status nq_check_total(const nq_scheme *scheme, nq_u128 numerator, const nq_options *options,
                         nq_result *result) {
  assert(scheme->denominator > 0);
  const int n = scheme->board.n;
  if (numerator % scheme->denominator)
    return nq_note(options, NQ_CHECK_FAILED,
                   "CHECK FAILED: N=%d: the tasks add up to %s, which is no multiple of %u", n,
                   NQ_DECIMAL(numerator), scheme->denominator);

  const nq_u128 count = numerator / scheme->denominator;
  nq_known known;
  const bool is_known = nq_known_count(&scheme->board, &known);
  if (!is_known && nq_board_is_empty(&scheme->board) && check_residue(n, count, options) != NQ_OK)
    return NQ_CHECK_FAILED;
  result->count = result->all = nq_to_words(count);
  return is_known ? compare(n, count, known, options, result) : NQ_OK;
}
