#include "cli/unique.h"

#include "cli/progress.h"
#include "cli/settings.h"
#include "core/board.h"

#include <inttypes.h>
#include <omp.h>

const option unique_option = {"unique", NULL,
                              "take rotations and reflections of a solution as one"};

bool unique_is_wanted(const arguments *arguments, const nq_board *board) {
  const bool wanted = option_text(arguments, &unique_option);
  // A queen on the 1 x 1 board takes no square away, and so does no harm.
  if (wanted && !nq_board_is_empty(board))
    fail(EXIT_BAD_INPUT, "--unique needs an empty board: queens and blocks break its symmetry");
  return wanted;
}

static bool matches_known(int n, const char *turn, uint64_t counted, uint64_t known) {
  if (counted != known)
    note("MISMATCH: N=%d counted %" PRIu64 " solutions fixed by a %s turn, but the known value is "
         "%" PRIu64,
         n, counted, turn, known);
  return counted == known;
}

static nq_status count_turns(const arguments *arguments, int n, nq_fixed *fixed) {
  nq_options options = read_settings(arguments);
  progress_display display;
  progress_begin(&display, arguments, n, &options);
  const nq_status status = nq_count_turns(n, &options, fixed);
  progress_end(&display);
  if (status != NQ_OK) return status;
  const nq_fixed known = nq_known_turns(n);
  return matches_known(n, "half", fixed->half_turn, known.half_turn) &&
                 matches_known(n, "quarter", fixed->quarter_turn, known.quarter_turn)
             ? NQ_OK
             : NQ_CHECK_FAILED;
}

void make_unique(const arguments *arguments, count_report *report) {
  report->is_unique = true;
  if (report->status != NQ_OK) return;
  const int n = report->board.n;
  const double began = omp_get_wtime();
  report->status = count_turns(arguments, n, &report->fixed);
  report->result.seconds += omp_get_wtime() - began;
  if (report->status == NQ_OK &&
      !nq_unique_count(n, nq_from_words(report->result.count), report->fixed, &report->unique))
    report->status = NQ_CHECK_FAILED;
}
