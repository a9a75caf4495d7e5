// The options that several commands take, and how they become the library's nq_options.
#pragma once

#include "cli/arguments.h"
#include "cli/units.h"
#include "nqueens.h"

extern const option engine_option, scheme_option, machine_option, kernel_option, threads_option,
    memory_option, double_check_option, save_option, prepare_option, shard_option, seconds_option,
    unique_option, json_option;

// Reads all the options above except --save, --prepare and --json, and sends the library's notes to
// standard error. The other fields keep their defaults.
nq_options read_settings(const arguments *arguments);

// Adds --save to the options.
void read_folder_to_save(const arguments *arguments, nq_options *options);

// Adds --save and --prepare for a count. Refuses --machine, --shard and --prepare without --save.
void read_saving(const arguments *arguments, nq_options *options);

// "shard 3/16", or "9 of 16 shards". The options must have shards.
phrase shard_phrase(const nq_options *options);

bool is_empty_board(const nq_board *board);

// The value of an option that names a folder or a machine. A value that looks like another option
// is refused, since the user has probably forgotten the name.
const char *option_name(const arguments *arguments, const option *option);

// Ends the program unless the operands name a folder.
void require_folders(const arguments *arguments);

// The kernels that this CPU can run, separated by commas.
const char *supported_kernels(void);

// Lists the engines, for a command's help.
void explain_engines(void);

// True for "gpu" and "gpu:...". The kernel may be NULL.
bool is_gpu_kernel(const char *kernel);
