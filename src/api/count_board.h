// The steps of nq_count that merges, listings and benchmarks share.
#pragma once

#include "journal/journal.h"

// nq_count for options that have been imported, with every task counted `passes` times. Only an
// unsaved count can have more than one. `work` receives the engine's steps in all the passes.
nq_status nq_count_passes(const nq_board *board, const nq_options *options, uint64_t passes,
                          nq_result *result, uint64_t *work);

// NQ_BAD_ARGUMENT unless the board is valid, and has all 8 symmetries if options.unique is set.
nq_status nq_check_board(const nq_board *board, const nq_options *options);

// The checked answer that its options ask for, from a whole count that has been read.
nq_status nq_answer_from(nq_journal *count, nq_result *result);

// Holds a total against an independent estimate, if it has no known value and `seconds` were spent
// on it. An unsaved count that is quicker than a second is spared the wait.
nq_status nq_check_if_unknown(const nq_board *board, double seconds, const nq_options *options,
                              nq_result *result);
