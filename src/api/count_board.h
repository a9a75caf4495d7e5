// The steps of nq_count that merges, listings, draws and benchmarks also use.
#pragma once

#include "audit/ruling.h"

// nq_count for options that have been imported, with every task counted `passes` times. Only an
// unsaved count can have more than one. `work` receives the engine's steps in all the passes.
nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work);

// nq_count for options that have been imported. After NQ_OK, `*numerators` has the numerator of
// each task, unless the count was a double check, which leaves it NULL. Free it whatever the
// status.
nq_status nq_count_by_task(const nq_board *board, const nq_options *options, nq_result *result,
                           nq_u128 **numerators);

// NQ_BAD_ARGUMENT unless the board is valid, and has all 8 symmetries if options.unique is set.
nq_status nq_check_board(const nq_board *board, const nq_options *options);

// nq_count for options that have been imported, and a board whose modelled cost is `seconds`, or 0
// if that is not known.
nq_status nq_count_priced(const nq_board *board, double seconds, const nq_options *options,
                          nq_result *result);

// Counts without saving, and checks the total against what has been published, and nothing more.
nq_status nq_count_plainly(const nq_board *board, const nq_options *options, nq_result *result);

// Gives the checked total of a saved count, from the rulings on all its tasks. With options.unique
// it goes on to count the unique solutions.
nq_status nq_answer_from(const nq_rulings *rulings, const nq_options *options, nq_result *result);

// Checks the result's total against an independent estimate, if it has no known value. The check is
// skipped for an unsaved count whose modelled cost is under a second. Give that cost in `seconds`,
// or 0 to have it worked out here.
nq_status nq_check_if_unknown(double seconds, const nq_options *options, nq_result *result);
