// A count with `split` and with `vector`, which share no search.
#pragma once

#include "nqueens.h"

// As nq_count_plainly, with the split's result and the time of both. NQ_CHECK_FAILED, with a note
// and no count, if the two differ.
nq_status nq_count_two_ways(const nq_board *board, const nq_options *options, nq_result *result);
