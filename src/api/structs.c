#include "api/structs.h"

#include "core/gpu/device.h"
#include "core/kernel.h"
#include "core/note.h"
#include "core/system/provenance.h"
#include "util/bits.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

// An older library takes any nonzero byte past its own fields for an option that it lacks, and
// padding may hold anything. So the fields that follow the first version's must leave none.
static_assert(sizeof(nq_options) - offsetof(nq_options, note) ==
                  8 * sizeof(void *) + 3 * sizeof(uint32_t) + 5 * sizeof(int) + sizeof(double) +
                      sizeof(uint64_t),
              "nq_options has padding, or a field that is not listed here");

static bool is_machine_name(const char *name) {
  for (const char *c = name; *c; c++)
    if (nq_is_control(*c)) return false;
  return *name && strlen(name) < NQ_TEXT_SIZE;
}

static nq_status check_shards(const nq_options *options) {
  if (options->shards > NQ_MAX_SHARDS)
    return nq_note(options, NQ_BAD_ARGUMENT, "shards must be at most %d, not %" PRIu32,
                   NQ_MAX_SHARDS, options->shards);
  if (options->shard >= NQ_MAX(options->shards, 1))
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "there is no shard %" PRIu32 " of %" PRIu32 "; they are numbered from 0",
                   options->shard, options->shards);
  if (!options->chosen_shards) return NQ_OK;
  if (options->shard)
    return nq_note(options, NQ_BAD_ARGUMENT, "give shard or chosen_shards, not both");
  for (uint32_t shard = 0; shard < options->shards; shard++)
    if (options->chosen_shards[shard]) return NQ_OK;
  return nq_note(options, NQ_BAD_ARGUMENT, "none of the %" PRIu32 " shards is chosen",
                 options->shards);
}

static nq_status check_options(const nq_options *options) {
  if (options->threads < 0 || options->threads > NQ_MAX_THREADS)
    return nq_note(options, NQ_BAD_ARGUMENT, "threads must be from 1 to %d, or 0, not %d",
                   NQ_MAX_THREADS, options->threads);
  const nq_status status = check_shards(options);
  if (status != NQ_OK) return status;
  if (options->save && !*options->save)
    return nq_note(options, NQ_BAD_ARGUMENT, "there is no folder to save to");
  if (!(options->seconds >= 0))
    return nq_note(options, NQ_BAD_ARGUMENT, "seconds must be 0 or more, not %g", options->seconds);
  if (options->machine && !is_machine_name(options->machine))
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a machine's name needs 1 to %d bytes, and no control character",
                   NQ_TEXT_SIZE - 1);
  if (nq_names_gpu(options->kernel)) return nq_check_gpu_name(options->kernel, options);
  nq_kernel kernel;
  return nq_kernel_find(options->kernel, &kernel);
}

nq_status nq_options_copy(nq_options *options, const nq_options *given) {
  *options = (nq_options)NQ_OPTIONS_INIT;
  if (!given) return NQ_OK;
  if (!NQ_REACHES(given, context)) return NQ_BAD_ARGUMENT;
  memcpy(options, given, NQ_MIN(given->size, sizeof *options));
  options->size = sizeof *options;
  // A later release may have given a meaning to `reserved`, or added fields after it.
  for (size_t at = offsetof(nq_options, reserved); at < given->size; at++)
    if (((const char *)given)[at])
      return nq_note(options, NQ_BAD_ARGUMENT, "an option is set that nqueens %s does not have",
                     NQ_VERSION);
  return NQ_OK;
}

nq_status nq_options_import(nq_options *options, const nq_options *given) {
  const nq_status status = nq_options_copy(options, given);
  return status == NQ_OK ? check_options(options) : status;
}

void nq_export(void *callers, const void *ours, size_t our_size) {
  const size_t size = *(const size_t *)callers;
  assert(size >= sizeof size);
  memcpy((char *)callers + sizeof size, (const char *)ours + sizeof size,
         NQ_MIN(size, our_size) - sizeof size);
}
