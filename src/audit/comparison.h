// How recounts, fresh or saved, compare with a count's journal.
#pragma once

#include "journal/journal.h"

typedef struct {
  const nq_journal *journal; // whose conflicts have been looked for
  nq_task_set recounted, differing;

  // What is saved, and for a task that differs, its recount. With these at hand, a stopped audit
  // need not read the journal again.
  nq_task_counts saved, recounts;
} nq_comparison;

// Gets ready for recounts of these tasks, a set that must outlast the comparison. Close it
// whatever the status.
nq_status nq_comparison_open(nq_comparison *comparison, const nq_journal *journal,
                             const nq_task_set *tasks);
void nq_comparison_close(nq_comparison *comparison);

// These pass over a task that is not among those, or is not saved.
void nq_comparison_add(nq_comparison *comparison, uint64_t task, nq_u128 recount);
nq_status nq_comparison_add_saved(nq_comparison *comparison, const nq_journal *audits);

// True if this recount disagrees with a record of the count.
bool nq_recount_differs(const nq_comparison *comparison, uint64_t task, nq_u128 recount);

// True if a recount disagrees with this record of the count.
bool nq_comparison_contradict(const nq_comparison *comparison, const nq_journal_record *record);

// Notes each line that is contradicted. NQ_CHECK_FAILED if any task differs.
nq_status nq_comparison_note(const nq_comparison *comparison);
