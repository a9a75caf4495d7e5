#include "audit/summary.h"

#include "audit/draw.h"
#include "util/bits.h"

#include <math.h>
#include <string.h>

static const char *common_name(const char *so_far, const char *name) {
  return !so_far || strcmp(so_far, name) == 0 ? name : "various";
}

// Work is recent if it was saved within the last hour, or within the time of ten average tasks if
// that is longer. The period over which the pace is taken begins no earlier than the runs that
// saved this work, so a pause before them does not lower the pace. A date a little in the future is
// accepted, since a machine's clock may be fast.
static void add_recent_work(nq_summing *summing, const nq_rulings *rulings, double task_seconds) {
  const nq_ledger *ledger = rulings->ledger;
  const double longest = fmax(3600, 10 * task_seconds), all = nq_total_cost(&ledger->plan->costs);
  NQ_FOR_EACH_TASK(task, &rulings->done) {
    NQ_FOR_EACH_ENTRY(entry, nq_entries_of(ledger, task)) {
      const int64_t date = nq_date_of(ledger, entry);
      if (entry->is_recount || entry->is_dropped || !date ||
          fabs((double)(summing->now - date)) > longest)
        continue;
      const double cost = nq_cost_of_task(&ledger->plan->costs, task);
      const double since_start = (double)(summing->now - nq_header_of(ledger, entry)->began);
      summing->recent_share += cost > 0 ? cost / all : 0;
      summing->recent_seconds = fmax(summing->recent_seconds, fmin(since_start, longest));
      break;
    }
  }
}

void nq_add_to_summary(nq_summing *summing, const nq_rulings *rulings) {
  const nq_ledger *ledger = rulings->ledger;
  const nq_plan *plan = ledger->plan;
  nq_times first = {0}, spent = {0};
  NQ_FOR_EACH_TASK(task, &rulings->done) {
    const nq_entries entries = nq_entries_of(ledger, task);
    nq_add_times(&first, nq_times_of(&nq_count_of(entries)->record), 1);
    NQ_FOR_EACH_ENTRY(entry, entries) {
      if (!entry->is_recount && !entry->is_dropped)
        nq_add_times(&spent, nq_times_of(&entry->record), 1);
    }
  }
  nq_summary *sum = &summing->sum;
  sum->board = plan->scheme.board;
  sum->engine = common_name(sum->engine, plan->engine->name);
  sum->scheme = common_name(sum->scheme, plan->scheme.name);
  sum->tasks += plan->scheme.tasks;
  sum->tasks_done += rulings->done.members;
  sum->damaged_lines += ledger->damaged_lines[NQ_OF_COUNT];
  sum->fraction += nq_share_of(&plan->costs, &rulings->done);
  sum->core_seconds_spent += spent.cpu_seconds;
  sum->gpu_seconds_spent += spent.gpu_seconds;
  nq_add_times(&summing->times, first, 1);
  summing->counts++;
  summing->counts_done += !rulings->missing;
  add_recent_work(summing, rulings, first.cpu_seconds / (double)NQ_MAX(rulings->done.members, 1));
}

nq_summary nq_finish_summary(const nq_summing *summing, int squares) {
  nq_summary whole = summing->sum;
  const int counts = NQ_MAX(squares, 1);
  const double done = whole.fraction, left = counts - done;
  const double period = fmax(summing->recent_seconds, 1); // dates are in whole seconds
  whole.size = sizeof whole;
  whole.fraction = done / counts;
  whole.core_seconds_left = done > 0 ? summing->times.cpu_seconds * left / done : -1;
  whole.gpu_seconds_left = done > 0 ? summing->times.gpu_seconds * left / done : 0;
  whole.seconds_left = summing->counts_done == counts ? 0
                       : summing->recent_share > 0    ? period * left / summing->recent_share
                                                      : -1;
  if (!squares) return whole;
  whole.squares = squares;
  whole.squares_done = summing->counts_done;
  nq_board_init(&whole.board, whole.board.n);
  return whole;
}
