// `nqueens count --board FILE --each`, which counts a file of boards in batches.
#pragma once

#include "cli/arguments.h"

extern const option each_option;

// Prints a count for each board of the file, in order, until one fails.
exit_status count_each_board(const arguments *arguments);
