// The seed for a call whose options give none.
#pragma once

#include "nqueens.h"

// Takes it from the system. NQ_SYSTEM_ERROR, with a note, if the system has none to give.
nq_status nq_pick_seed(uint64_t *seed, const nq_options *options);
