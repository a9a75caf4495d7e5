// Reads the size N, for the commands that take one.
#pragma once

#include "cli/arguments.h"

// N from the operand or, without one, from standard input.
int read_size(const arguments *arguments);
