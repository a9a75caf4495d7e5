// One task for the whole of a nearly full board. Nearly all of its prefixes would have queens that
// attack each other, and setting those up would take far longer than the search.
#pragma once

#include "core/scheme.h"

// True if the board is large, and has so few open rows that one thread counts it in a moment.
bool nq_is_nearly_full(const nq_board *board);

extern const nq_scheme_kind nq_whole_scheme;
