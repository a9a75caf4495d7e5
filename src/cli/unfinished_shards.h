// The list of unfinished shards, of a count or of an audit.
#pragma once

#include "cli/arguments.h"
#include "nqueens.h"

extern const option shards_option;

typedef struct {
  uint32_t count;                  // zero without --shards
  uint64_t missing[NQ_MAX_SHARDS]; // how many of each shard's tasks are not done
} shard_list;

// Reads --shards. Every call returns the same static list, since it is too large for the stack.
shard_list *read_shard_list(const arguments *arguments);

void print_unfinished_line(const shard_list *shards);
void json_unfinished_shards(const shard_list *shards);
