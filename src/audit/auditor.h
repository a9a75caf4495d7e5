// An audit from start to end: a sample of a saved count is counted again, and what differs is told.
#pragma once

#include "audit/ruling.h"

// As nq_audit, for one count. It equips the ledger's plan, and adds to the ledger, which must
// include the folder options.save. The rulings are on the options' shard, and are made anew. The
// seed in the findings is used unless the options or that folder have one. `count_seconds` is the
// modelled cost of the whole count.
nq_status nq_run_audit(nq_plan *plan, nq_ledger *ledger, nq_rulings *rulings, double count_seconds,
                       const nq_options *options, nq_findings *findings);
