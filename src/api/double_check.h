// The double check, which counts a board with both `split` and `vector`. Those engines have no
// search code in common, so one fault is unlikely to affect both.
#pragma once

#include "nqueens.h"

// As nq_count_plainly, with the split's result and the time of both. NQ_CHECK_FAILED, with a note
// and no count, if the two differ.
nq_status nq_count_two_ways(const nq_board *board, const nq_options *options, nq_result *result);
