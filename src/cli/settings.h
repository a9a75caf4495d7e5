// The options that the counting commands share.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option engine_option, kernel_option, threads_option, memory_option, json_option;

// The engine, kernel, threads and memory that were asked for. The rest is left at its default.
nq_options read_settings(const arguments *arguments);

// The kernels that this CPU can run, separated by commas.
const char *supported_kernels(void);

// For a command's help.
void explain_engines(void);
