// How much wrong work a count's random recounts could have missed.
#pragma once

#include "audit/ruling.h"

// Finds the number of random recounts, and the largest share of the work that could be wrong.
// Wherever that much wrong work lay, the recounts would miss it only once in 20 audits. The share
// is 1 if they rule nothing out.
nq_status nq_bound_wrong_work(const nq_rulings *rulings, uint64_t *recounts, double *share);
