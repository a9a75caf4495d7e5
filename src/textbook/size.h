// The N of a lesson.
#pragma once

#include "cli/arguments.h"

// N from the operand or, without one, from standard input.
int read_size(const arguments *arguments);
