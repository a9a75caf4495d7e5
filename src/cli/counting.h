// Counts that are not saved. Each fills in the report for report->board.
#pragma once

#include "cli/report.h"

extern const option double_check_option;

void count_once(const arguments *arguments, nq_options options, count_report *report);

// With `split` and with `vector`, which share no search. If they differ, the program ends.
void count_twice(const arguments *arguments, count_report *report);
