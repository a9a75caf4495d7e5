// The options that several commands share.
#pragma once

#include "cli/arguments.h"
#include "cli/units.h"
#include "nqueens.h"

extern const option engine_option, scheme_option, machine_option, kernel_option, threads_option,
    memory_option, double_check_option, save_option, prepare_option, shard_option, seconds_option,
    unique_option, json_option;

// The engine, scheme, kernel, threads, memory, shards, seconds and machine that were asked for,
// with the library's notes sent to standard error. The rest is left at its default.
nq_options read_settings(const arguments *arguments);

// Adds --save, and refuses --machine without it.
void read_folder_to_save(const arguments *arguments, nq_options *options);

// The same for a count, where --shard and --prepare need a folder too.
void read_saving(const arguments *arguments, nq_options *options);

// "shard 3/16", or "9 of 16 shards". The options must have shards.
phrase shard_phrase(const nq_options *options);

bool is_empty_board(const nq_board *board);

// The value of an option that names a folder or a machine. One that looks like the next option is
// refused, since the name has then been forgotten.
const char *option_name(const arguments *arguments, const option *option);

// Ends the program unless the operands name a folder.
void require_folders(const arguments *arguments);

// The kernels that this CPU can run, separated by commas.
const char *supported_kernels(void);

// For a command's help.
void explain_engines(void);

// True for "gpu" and "gpu:...". The kernel may be NULL.
bool is_gpu_kernel(const char *kernel);
