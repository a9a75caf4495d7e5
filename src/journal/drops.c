#include "journal/drops.h"

#include "core/note.h"
#include "journal/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Where the run is, or belongs.
static size_t place_of(const nq_drops *drops, uint32_t run) {
  size_t low = 0, high = drops->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (drops->runs[middle].run < run)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool nq_is_dropped(const nq_drops *drops, uint32_t run) {
  const size_t place = place_of(drops, run);
  return place < drops->count && drops->runs[place].run == run;
}

static nq_status add_run(nq_drops *drops, const nq_journal_header *header) {
  if (nq_is_dropped(drops, header->run)) return NQ_OK;
  const size_t place = place_of(drops, header->run);
  nq_journal_header *runs = realloc(drops->runs, (drops->count + 1) * sizeof *runs);
  if (!runs) return NQ_OUT_OF_MEMORY;
  memmove(runs + place + 1, runs + place, (drops->count - place) * sizeof *runs);
  runs[place] = *header;
  *drops = (nq_drops){runs, drops->count + 1};
  return NQ_OK;
}

void nq_drops_free(nq_drops *drops) { free(drops->runs); }

typedef struct {
  nq_drops *found;
  const nq_options *options;
  const char *machine;
} search;

// To pass over a damaged line would bring back the counts that someone distrusted.
static nq_status add_dropped_run(void *context, const nq_journal_line *line) {
  const search *search = context;
  nq_journal_header header;
  if (nq_parse_header(line->text, &header) && header.run) return add_run(search->found, &header);
  return nq_note(search->options, NQ_BAD_JOURNAL,
                 "%s:%" PRIu64 ": the line is damaged; delete the file, and drop the machine again",
                 line->path, line->number);
}

nq_status nq_drops_read(nq_drops *drops, nq_folders folders, const nq_options *options) {
  *drops = (nq_drops){0};
  return nq_for_each_line(folders, NQ_DROPPED_SUFFIX, options, add_dropped_run,
                          &(search){.found = drops, .options = options});
}

static nq_status add_run_of_machine(void *context, const nq_journal_line *line) {
  const search *search = context;
  nq_journal_header header;
  const bool is_its = nq_claimed_version(line->text) && nq_parse_header(line->text, &header) &&
                      header.run && strcmp(header.provenance.machine, search->machine) == 0;
  return is_its ? add_run(search->found, &header) : NQ_OK;
}

nq_status nq_drop_in_folder(const char *folder, const char *machine, const nq_options *options,
                            uint64_t *runs) {
  const nq_folders one = {&folder, 1};
  nq_drops before, found = {0};
  nq_status status = nq_drops_read(&before, one, options);
  for (nq_journal_kind kind = NQ_OF_COUNT; kind <= NQ_OF_AUDIT && status == NQ_OK; kind++)
    status = nq_for_each_line(one, nq_suffix_of(kind), options, add_run_of_machine,
                              &(search){.found = &found, .machine = machine});
  *runs += found.count;
  size_t fresh = 0;
  for (size_t i = 0; i < found.count; i++)
    if (!nq_is_dropped(&before, found.runs[i].run)) found.runs[fresh++] = found.runs[i];
  if (status == NQ_OK && fresh) status = nq_write_dropped(folder, found.runs, fresh, options);
  nq_drops_free(&before);
  nq_drops_free(&found);
  return status;
}
