#include "cli/unfinished_shards.h"

#include "cli/json.h"

#include <inttypes.h>
#include <stdio.h>

const option shards_option = {"shards", "K", "list the unfinished shards of K"};

shard_list *read_shard_list(const arguments *arguments) {
  static shard_list shards;
  shards.count = (uint32_t)option_number(arguments, &shards_option, 1, NQ_MAX_SHARDS, 0);
  return &shards;
}

// Prints the shards with commas between them, and consecutive shards as a range such as "4-7".
static void print_ranges(const shard_list *shards) {
  const char *separator = "";
  for (uint32_t shard = 0; shard < shards->count; shard++) {
    if (!shards->missing[shard]) continue;
    const uint32_t first = shard;
    while (shard + 1 < shards->count && shards->missing[shard + 1]) shard++;
    printf("%s%" PRIu32, separator, first);
    if (shard > first) printf("-%" PRIu32, shard);
    separator = ",";
  }
}

void print_unfinished_line(const shard_list *shards) {
  uint32_t unfinished = 0;
  for (uint32_t shard = 0; shard < shards->count; shard++) unfinished += shards->missing[shard] > 0;
  printf("unfinished  %" PRIu32 " of %" PRIu32 " shards%s", unfinished, shards->count,
         unfinished ? ": " : "");
  print_ranges(shards);
  putchar('\n');
}

void json_unfinished_shards(const shard_list *shards) {
  json_begin_array("unfinished_shards");
  for (uint32_t shard = 0; shard < shards->count; shard++)
    if (shards->missing[shard]) json_integer(NULL, shard);
  json_end_array();
}
