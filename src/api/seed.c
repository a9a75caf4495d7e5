#include "api/seed.h"

#include "core/note.h"
#include "util/system.h"

#include <errno.h>
#include <string.h>

nq_status nq_pick_seed(uint64_t *seed, const nq_options *options) {
  if (nq_draw_entropy(seed)) return NQ_OK;
  return nq_note(options, NQ_SYSTEM_ERROR, "cannot get a random seed: %s", strerror(errno));
}
