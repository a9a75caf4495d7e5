// --unique: solutions up to rotation and reflection.
#pragma once

#include "cli/report.h"

extern const option unique_option;

// True if --unique was given. It is refused on a board with queens or blocks.
bool unique_is_wanted(const arguments *arguments, const nq_board *board);

// Turns the report of a whole count, however it was obtained, into that of the unique count. It
// leaves a report with any status but NQ_OK as it is.
void make_unique(const arguments *arguments, count_report *report);
