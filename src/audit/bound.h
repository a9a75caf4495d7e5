// How much wrong work a count's random recounts could have missed.
#pragma once

#include "audit/ruling.h"

// Finds the number of random recounts, and the share of the work that they would have missed only
// once in 20 audits, wherever it lay. That is 1 if they exclude nothing.
nq_status nq_bound_wrong_work(const nq_rulings *rulings, uint64_t *recounts, double *share);
