#include "core/options.h"

#include "util/bits.h"

#include <string.h>

nq_status nq_options_import(nq_options *options, const nq_options *given) {
  *options = (nq_options)NQ_OPTIONS_INIT;
  if (!given) return NQ_OK;
  const size_t first_version_size = offsetof(nq_options, context) + sizeof given->context;
  if (given->size < first_version_size) return NQ_BAD_ARGUMENT;
  for (size_t at = sizeof *options; at < given->size; at++)
    if (((const char *)given)[at]) return NQ_BAD_ARGUMENT;
  memcpy(options, given, NQ_MIN(given->size, sizeof *options));
  options->size = sizeof *options;
  return NQ_OK;
}
