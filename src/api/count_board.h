// The steps of nq_count that merges, listings and benchmarks share.
#pragma once

#include "core/run/plan.h"

// nq_count for options that have been imported, with every task counted `passes` times. Only an
// unsaved count can have more than one. `work` receives the engine's steps in all the passes.
nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work);

// NQ_BAD_ARGUMENT unless the board is valid, and has all 8 symmetries if options.unique is set.
nq_status nq_check_board(const nq_board *board, const nq_options *options);

// From the sum of all the scheme's tasks to the checked answer that the options ask for.
nq_status nq_conclude(const nq_scheme *scheme, nq_u128 numerator, const nq_options *options,
                      nq_result *result);
