// Gathers the evidence for a report: all that the folders of a count and of its audits show.
#pragma once

#include "audit/ruling.h"

// As nq_gather_evidence, from the rulings on the whole count. `count_seconds` is its modelled cost.
nq_status nq_evidence_for(const nq_rulings *rulings, double count_seconds,
                          const nq_options *options, nq_evidence **evidence);
