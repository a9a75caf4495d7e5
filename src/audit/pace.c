#include "audit/pace.h"

#include "util/bits.h"

#include <math.h>

// Recent means within an hour, or within ten average tasks if tasks are long.
static const double RECENT_SECONDS = 3600, RECENT_TASKS = 10;

typedef struct {
  nq_pace *pace;
  const nq_costs *costs;
  double recent_seconds, recent_cost;
  nq_task_set met;
} reading;

// The period begins no earlier than the runs that saved in it, so a pause before them does not
// count. A date a little ahead comes from a machine whose clock is fast.
static nq_status add_if_recent(void *context, const nq_entry *entry) {
  reading *reading = context;
  nq_pace *pace = reading->pace;
  const double age = (double)(pace->now - nq_entry_date(entry));
  if (!entry->header->run || fabs(age) > reading->recent_seconds ||
      !nq_task_set_add(&reading->met, entry->record.task))
    return NQ_OK;
  reading->recent_cost += nq_cost_of_task(reading->costs, entry->record.task);
  const int64_t earliest = pace->now - (int64_t)reading->recent_seconds;
  const int64_t began = NQ_MAX(entry->header->began, earliest);
  pace->since = NQ_MIN(pace->since, began);
  return NQ_OK;
}

nq_status nq_pace_add(nq_pace *pace, const nq_journal *journal) {
  if (!journal->done.members) return NQ_OK;
  const double task_seconds = journal->times.cpu_seconds / (double)journal->done.members;
  reading reading = {.pace = pace,
                     .costs = &journal->plan->costs,
                     .recent_seconds = fmax(RECENT_SECONDS, RECENT_TASKS * task_seconds)};
  if (!nq_task_set_init(&reading.met, journal->done.tasks)) return NQ_OUT_OF_MEMORY;
  const nq_status status = nq_journal_revisit(journal, add_if_recent, &reading);
  nq_task_set_free(&reading.met);
  if (reading.recent_cost > 0) pace->share += reading.recent_cost / nq_total_cost(reading.costs);
  return status;
}

double nq_seconds_at_pace(const nq_pace *pace, double share) {
  const double period = fmax((double)(pace->now - pace->since), 1); // dates are in whole seconds
  return pace->share > 0 ? period * share / pace->share : -1;
}
