// --double-check: a count with `split` and with `vector`, which share no search.
#pragma once

#include "cli/outcome.h"

extern const option double_check_option;

// Fills in the report as for one count. If the two differ, the program ends.
void count_twice(const nq_board *board, const nq_options *options, count_report *report);
