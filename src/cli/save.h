// nqueens count --save: a count that goes on from its journal, and adds to it.
#pragma once

#include "cli/journal_input.h"

extern const option save_option, prepare_option; // and shard_option

// True if any of those three options was given.
bool wants_saving(const arguments *arguments);

// Counts what is left of report->board, and fills in the rest of the report. False if all is well
// but there is no total to print: after a shard, or --prepare.
bool count_and_save(const arguments *arguments, count_report *report);
