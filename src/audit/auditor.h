// An audit from start to end: a sample of a saved count is counted again, and what differs is told.
#pragma once

#include "journal/journal.h"

// As nq_audit, for a count that has been read with this plan, which it equips. `count_seconds` is
// the modelled cost of the whole count.
nq_status nq_run_audit(nq_plan *plan, nq_journal *count, double count_seconds,
                       nq_findings *findings);
