#include "api/double_check.h"

#include "api/count_board.h"
#include "api/engines.h"
#include "core/note.h"

static void warn_if_long(const nq_board *board, const nq_options *options) {
  const double SAMPLING_SECONDS = 0.05, LONG_SECONDS = 30;
  if (!options->note) return;
  nq_options brief = *options;
  brief.seconds = SAMPLING_SECONDS;
  brief.progress = NULL;
  brief.note = NULL;
  nq_estimate estimate = NQ_ESTIMATE_INIT;
  nq_estimate_count(board, &brief, &estimate); // the count reports any failure
  const double seconds = estimate.wall_seconds;
  if (seconds > LONG_SECONDS)
    nq_note(options, NQ_OK, "N=%d: the count with %s will take about %.3g %s", board->n,
            options->engine, seconds < 3600 ? seconds / 60 : seconds / 3600,
            seconds < 3600 ? "minutes" : "hours");
}

// A total that differs from the known value is still compared with the other engine's.
static bool has_count(nq_status status, const nq_result *result) {
  return status == NQ_OK || result->check == NQ_CHECK_MISMATCH;
}

static nq_status withhold(nq_status status, nq_result *result) {
  result->count = result->all = nq_to_words(0);
  result->check = NQ_CHECK_UNKNOWN;
  result->source = NULL;
  return status;
}

nq_status nq_count_two_ways(const nq_board *board, const nq_options *options, nq_result *result) {
  *result = (nq_result)NQ_RESULT_INIT;
  if (!nq_is_automatic(options->engine))
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a double check counts with split and vector; leave out the engine");
  if (options->save)
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a double check cannot be saved; check a saved count with nqueens audit");
  nq_options split = *options, vector = *options;
  split.engine = "split";
  vector.engine = "vector";
  vector.scheme = NULL; // a scheme in the options is meant for the split
  vector.unique = false;
  if (nq_names_gpu(vector.kernel)) vector.kernel = NULL;
  warn_if_long(board, &split);
  warn_if_long(board, &vector);

  const nq_status status = nq_count_plainly(board, &split, result);
  if (!has_count(status, result)) return status;
  nq_result second;
  const nq_status of_second = nq_count_plainly(board, &vector, &second);
  result->seconds += second.seconds;
  if (of_second == NQ_MEMORY_LIMIT) result->memory_bytes = second.memory_bytes;
  if (!has_count(of_second, &second)) return withhold(of_second, result);
  const nq_u128 by_split = nq_from_words(result->all), by_vector = nq_from_words(second.all);
  if (by_split != by_vector)
    return withhold(nq_note(options, NQ_CHECK_FAILED,
                            "MISMATCH: N=%d: split counted %s, but vector counted %s", board->n,
                            NQ_DECIMAL(by_split), NQ_DECIMAL(by_vector)),
                    result);
  result->is_counted_two_ways = true;
  nq_note(options, NQ_OK, "N=%d: split and vector agree", board->n);
  return status;
}
