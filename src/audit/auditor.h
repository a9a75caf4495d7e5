// An audit from start to end. It recounts a sample of a saved count, and reports what differs.
#pragma once

#include "audit/ruling.h"

// As nq_audit, for one count. `plan` is the ledger's, and is equipped here. The ledger must include
// the folder options.save, and the recounts are added to it. `rulings` are those on the options'
// shard, and are made again afterwards. findings->seed is the seed to use if neither the options
// nor that folder give one. `count_seconds` is the modelled cost of the whole count.
nq_status nq_run_audit(nq_plan *plan, nq_ledger *ledger, nq_rulings *rulings, double count_seconds,
                       const nq_options *options, nq_findings *findings);
