// All that the folders of a count and of its audits show.
#pragma once

#include "journal/journal.h"

// As nq_gather_evidence, for a whole count that has been read. `count_seconds` is its modelled
// cost.
nq_status nq_evidence_for(nq_journal *count, const nq_summary *summary, double count_seconds,
                          nq_evidence **evidence);
