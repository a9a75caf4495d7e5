// Python notices Ctrl-C only when a call returns, so a long call needs a thread of its own. But
// starting a thread takes longer than counting a small board. These functions are safe to call
// without a new thread. They return NQ_STOPPED at once if the board is expected to take long, and
// otherwise they return within a second, even if that expectation was wrong.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/structs.h"
#include "core/board.h"
#include "core/run/deadline.h"
#include "core/system/clock.h"

#include <assert.h>

NQ_API nq_status nq_python_count_if_brief(const nq_board *board, const nq_options *options,
                                          nq_result *result);
NQ_API nq_status nq_python_table_if_brief(const nq_board *board, int row, const nq_options *options,
                                          nq_table *table);

static const double LONGEST_WAIT = 0.5;

// A board is brief if its count is expected to take at most this many seconds. The limit is lower
// for a table, which may need a count for each square.
static const double BRIEF_COUNT = 0.1, BRIEF_FOR_TABLE = 5e-3;

// The package's library starts new threads for every count. A count of fewer seconds than this is
// quicker on one thread.
static const double WORTH_THREADS = 5e-4;

static nq_options brief_options(nq_choice choice, nq_deadline *deadline) {
  assert(nq_is_automatic(deadline->caller->engine) && !deadline->caller->save);
  deadline->time = nq_now() + LONGEST_WAIT;
  nq_options options = nq_options_until(deadline);
  if (!options.threads && choice.seconds < WORTH_THREADS) options.threads = 1;
  return options;
}

nq_status nq_python_count_if_brief(const nq_board *board, const nq_options *options,
                                   nq_result *result) {
  assert(nq_board_is_valid(board));
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  const nq_choice choice = nq_choose_engine(board);
  if (choice.seconds > BRIEF_COUNT) return NQ_STOPPED;
  nq_deadline deadline = {.caller = &imported};
  nq_options brief = brief_options(choice, &deadline);
  brief.engine = choice.engine->name; // choosing again would take about as long as counting
  nq_result found = NQ_RESULT_INIT;
  status = nq_count_priced(board, choice.seconds, &brief, &found);
  nq_export(result, &found, sizeof found);
  return status;
}

nq_status nq_python_table_if_brief(const nq_board *board, int row, const nq_options *options,
                                   nq_table *table) {
  assert(nq_board_is_valid(board));
  nq_options imported;
  const nq_status status = nq_options_import(&imported, options);
  if (status != NQ_OK) return status;
  const nq_choice choice = nq_choose_engine(board);
  if (choice.seconds > BRIEF_FOR_TABLE) return NQ_STOPPED;
  nq_deadline deadline = {.caller = &imported};
  const nq_options brief = brief_options(choice, &deadline);
  return nq_count_table(board, row, &brief, table);
}
