// Counts saved tasks again, by the engine's second route if it has one, and compares.
#pragma once

#include "journal/sample.h"

// Takes the sample in order, with the journal's plan, which must be equipped. It starts no task
// after `seconds`, unless that is 0. Those under way then are finished, or the longest would never
// be audited. However the run ends, it notes every line that disagrees with a recount, and sets the
// findings' recounted, differing and fraction. Their seed is an input. NQ_CHECK_FAILED if any task
// differs.
nq_status nq_recount(const nq_journal *journal, nq_task_list sample, double seconds,
                     nq_findings *findings);
