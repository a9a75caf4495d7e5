#include "journal/drops.h"

#include "core/note.h"
#include "util/grow.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_with_run(const void *run, const void *header) {
  const uint32_t a = *(const uint32_t *)run, b = ((const nq_journal_header *)header)->run;
  return (a > b) - (a < b);
}

static int by_run(const void *a, const void *b) {
  return compare_with_run(&((const nq_journal_header *)a)->run, b);
}

bool nq_is_dropped(const nq_drops *drops, uint32_t run) {
  return drops->count &&
         bsearch(&run, drops->runs, drops->count, sizeof *drops->runs, compare_with_run);
}

nq_status nq_drops_add(nq_drops *drops, const nq_journal_header *header) {
  nq_journal_header *const runs = nq_with_room(drops->runs, drops->count, sizeof *runs);
  if (!runs) return NQ_OUT_OF_MEMORY;
  drops->runs = runs;
  drops->runs[drops->count++] = *header;
  return NQ_OK;
}

void nq_drops_sort(nq_drops *drops) {
  if (!drops->count) return;
  qsort(drops->runs, drops->count, sizeof *drops->runs, by_run);
  size_t kept = 1;
  for (size_t i = 1; i < drops->count; i++)
    if (drops->runs[i].run != drops->runs[kept - 1].run) drops->runs[kept++] = drops->runs[i];
  drops->count = kept;
}

void nq_drops_free(nq_drops *drops) { free(drops->runs); }

typedef struct {
  nq_drops *drops;
  const nq_options *options;
} reading;

// To pass over a damaged line would bring back the counts that someone distrusted.
static nq_status add_dropped_run(void *context, const nq_journal_line *line) {
  const reading *reading = context;
  nq_journal_header header;
  if (nq_parse_header(line->text, &header) && header.run)
    return nq_drops_add(reading->drops, &header);
  return nq_note(reading->options, NQ_BAD_JOURNAL,
                 "%s:%" PRIu64 ": the line is damaged; delete the file, and drop the machine again",
                 line->path, line->number);
}

nq_status nq_drops_read(nq_drops *drops, nq_folders folders, const nq_options *options) {
  *drops = (nq_drops){0};
  const nq_status status = nq_for_each_line(folders, NQ_DROPPED_SUFFIX, options, add_dropped_run,
                                            &(reading){drops, options});
  nq_drops_sort(drops);
  return status;
}
