#include "journal/ledger.h"

#include "core/watch.h"
#include "util/bits.h"
#include "util/grow.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { STAND_INS = 2 };

static uint32_t stand_in_for(nq_journal_kind kind) { return kind; }

// ---- Adding ----

// Makes room for one more element, or returns false from the caller.
#define MAKE_ROOM(array, count)                                                                    \
  do {                                                                                             \
    void *const moved = (count) < UINT32_MAX ? nq_with_room(array, count, sizeof *(array)) : NULL; \
    if (!moved) return false;                                                                      \
    (array) = moved;                                                                               \
  } while (0)

static bool add_stand_in(nq_ledger *ledger, nq_journal_kind kind) {
  MAKE_ROOM(ledger->headings, ledger->heading_count);
  ledger->headings[ledger->heading_count++] =
      (nq_heading){.header = {.kind = kind, .sample = NQ_SAMPLE_TARGETED}};
  return true;
}

bool nq_ledger_open(nq_ledger *ledger, const nq_plan *plan) {
  assert(plan->scheme.tasks <= UINT32_MAX);
  *ledger = (nq_ledger){.plan = plan};
  ledger->first_of_task = calloc(plan->scheme.tasks + 1, sizeof *ledger->first_of_task);
  ledger->entries = nq_with_room(NULL, 0, sizeof *ledger->entries); // so that it is never NULL
  return ledger->first_of_task && ledger->entries && add_stand_in(ledger, NQ_OF_COUNT) &&
         add_stand_in(ledger, NQ_OF_AUDIT);
}

void nq_ledger_close(nq_ledger *ledger) {
  for (size_t i = 0; i < ledger->file_count; i++) free(ledger->files[i].path);
  free(ledger->files);
  free(ledger->headings);
  free(ledger->entries);
  free(ledger->drops);
  free(ledger->first_of_task);
  *ledger = (nq_ledger){0};
}

bool nq_add_file(nq_ledger *ledger, const char *path, int folder, int64_t changed) {
  MAKE_ROOM(ledger->files, ledger->file_count);
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
             *dot = strrchr(name, '.');
  nq_file file = {strdup(path), folder, changed, NQ_FILE_OF_RUNS};
  if (dot && strcmp(dot, NQ_DROPPED_SUFFIX) == 0) file.kind = NQ_FILE_OF_DROPS;
  if (dot && strcmp(dot, NQ_AUDIT_SUFFIX) == 0 && strstr(name, NQ_DISPUTED_STEM "-") == name)
    file.kind = NQ_FILE_OF_DIFFERENCES;
  if (file.path) ledger->files[ledger->file_count++] = file;
  return file.path;
}

static bool add_drop(nq_ledger *ledger, const nq_journal_header *header) {
  for (size_t i = ledger->drop_count; i--;)
    if (ledger->drops[i].number == header->drop) return true;
  MAKE_ROOM(ledger->drops, ledger->drop_count);
  nq_drop *drop = &ledger->drops[ledger->drop_count++];
  drop->number = header->drop;
  memcpy(drop->machine, header->provenance.machine, sizeof drop->machine);
  return true;
}

bool nq_add_heading(nq_ledger *ledger, const nq_journal_header *header) {
  assert(ledger->file_count);
  MAKE_ROOM(ledger->headings, ledger->heading_count);
  nq_heading *heading = &ledger->headings[ledger->heading_count++];
  *heading = (nq_heading){*header, .file = (uint32_t)ledger->file_count - 1};
  // Such a file has only the recounts that differ, which are no fair sample.
  if (ledger->files[heading->file].kind == NQ_FILE_OF_DIFFERENCES)
    heading->header.sample = NQ_SAMPLE_TARGETED;
  return !header->drop || add_drop(ledger, header);
}

bool nq_add_entry(nq_ledger *ledger, const nq_journal_record *record, nq_journal_kind kind,
                  uint64_t line) {
  assert(ledger->file_count && record->task < nq_task_total(ledger));
  MAKE_ROOM(ledger->entries, ledger->entry_count);
  const uint32_t last = (uint32_t)ledger->heading_count - 1;
  const nq_journal_header *header = &ledger->headings[last].header;
  const bool follows_own_header = header->run == record->run && header->kind == kind;
  ledger->entries[ledger->entry_count++] =
      (nq_entry){.record = *record,
                 .heading = follows_own_header ? last : stand_in_for(kind),
                 .file = (uint32_t)ledger->file_count - 1,
                 .line = (uint32_t)NQ_MIN(line, UINT32_MAX),
                 .is_recount = kind == NQ_OF_AUDIT};
  return true;
}

// ---- The order of the tasks ----

// A counting sort, which takes time in proportion to the entries, and can be stopped.
static nq_status sort_by_task(nq_ledger *ledger, nq_watch *watch) {
  enum { SWAPS_BETWEEN_POLLS = 1 << 16 };
  nq_entry *const entries = ledger->entries;
  uint32_t *const first = ledger->first_of_task;
  uint32_t *const place = calloc(ledger->entry_count + 1, sizeof *place);
  if (!place) return NQ_OUT_OF_MEMORY;
  memset(first, 0, (nq_task_total(ledger) + 1) * sizeof *first);
  for (size_t i = 0; i < ledger->entry_count; i++) first[entries[i].record.task]++;
  for (uint64_t task = 0; task < nq_task_total(ledger); task++) first[task + 1] += first[task];
  for (size_t i = ledger->entry_count; i--;) place[i] = --first[entries[i].record.task];

  for (size_t i = 0, swaps = 0; i < ledger->entry_count;) {
    const uint32_t to = place[i];
    if (to == i) {
      i++;
      continue;
    }
    if (++swaps % SWAPS_BETWEEN_POLLS == 0 && nq_watch_poll(watch)) break;
    const nq_entry displaced = entries[to];
    entries[to] = entries[i];
    entries[i] = displaced;
    place[i] = place[to];
    place[to] = to;
  }
  free(place);
  return watch->status;
}

// ---- Runs ----

// A heading, under the number of its run.
typedef struct {
  uint32_t run, heading;
} label;

static int by_run(const void *first, const void *second) {
  const uint32_t a = ((const label *)first)->run, b = ((const label *)second)->run;
  return (a > b) - (a < b);
}

static bool has_missed_a_drop(const nq_ledger *ledger, const nq_journal_header *header) {
  for (size_t i = 0; i < ledger->drop_count; i++) {
    bool is_missed = strcmp(ledger->drops[i].machine, header->provenance.machine) == 0;
    for (int seen = 0; is_missed && seen < NQ_MOST_DROPS_SEEN; seen++)
      is_missed = header->after[seen] != ledger->drops[i].number;
    if (is_missed) return true;
  }
  return false;
}

// A run is dropped if a file of drops has its header, or if it began without having seen a drop of
// its machine. The labels of one run lie together.
static void mark_dropped_runs(nq_ledger *ledger, const label labels[], size_t count) {
  for (size_t first = 0, end = 0; first < count; first = end) {
    bool is_listed = false;
    for (; end < count && labels[end].run == labels[first].run; end++)
      is_listed |=
          ledger->files[ledger->headings[labels[end].heading].file].kind == NQ_FILE_OF_DROPS;
    for (size_t i = first; i < end; i++) {
      nq_heading *heading = &ledger->headings[labels[i].heading];
      heading->is_late = !is_listed && has_missed_a_drop(ledger, &heading->header);
      heading->is_dropped = is_listed || heading->is_late;
    }
  }
}

// A record that has lost its header is given another header of the same run. If there is none, the
// record could be from any machine, so it is dropped whenever some machine is.
static bool match_runs(nq_ledger *ledger) {
  label *labels = calloc(ledger->heading_count, sizeof *labels);
  if (!labels) return false;
  size_t count = 0;
  for (uint32_t i = 0; i < ledger->heading_count; i++)
    if (ledger->headings[i].header.run)
      labels[count++] = (label){ledger->headings[i].header.run, i};
  qsort(labels, count, sizeof *labels, by_run);
  mark_dropped_runs(ledger, labels, count);
  for (nq_entry *entry = ledger->entries; entry < nq_all_entries(ledger).end; entry++) {
    const label wanted = {.run = entry->record.run};
    const label *found =
        entry->heading < STAND_INS ? bsearch(&wanted, labels, count, sizeof wanted, by_run) : NULL;
    if (found) entry->heading = found->heading;
    const nq_heading *heading = &ledger->headings[entry->heading];
    const bool is_lost = entry->record.run && !heading->header.run;
    entry->is_late = heading->is_late || (is_lost && ledger->drop_count);
    entry->is_dropped = heading->is_dropped || entry->is_late;
  }
  free(labels);
  return true;
}

// ---- Copies ----

// A record of format 1 has no run's number, so its time in microseconds tells it from other
// records.
bool nq_are_twins(const nq_entry *a, const nq_entry *b) {
  return a->is_recount == b->is_recount && a->record.task == b->record.task &&
         a->record.numerator == b->record.numerator && a->record.run == b->record.run &&
         (a->record.run || a->record.microseconds == b->record.microseconds);
}

static bool is_copy(const nq_ledger *ledger, const nq_entry *entry) {
  return ledger->files[entry->file].kind != NQ_FILE_OF_RUNS;
}

// Marks the copy as spare if its original or an earlier copy is here. A copy in a file of drops
// also drops every entry that it is a twin of.
static void match_copy(nq_ledger *ledger, nq_entry *copy) {
  const uint32_t *first = &ledger->first_of_task[copy->record.task];
  for (nq_entry *other = ledger->entries + first[0]; other < ledger->entries + first[1]; other++) {
    if (!nq_are_twins(copy, other)) continue;
    copy->is_spare |= !is_copy(ledger, other) || other < copy;
    other->is_dropped |= ledger->files[copy->file].kind == NQ_FILE_OF_DROPS;
  }
}

// ---- The whole ----

nq_status nq_arrange_ledger(nq_ledger *ledger, const nq_options *options) {
  if (!match_runs(ledger)) return NQ_OUT_OF_MEMORY;
  nq_watch watch = nq_watch_for_stop(options);
  const nq_status status = sort_by_task(ledger, &watch);
  for (size_t i = 0; i < ledger->entry_count && status == NQ_OK; i++)
    if (is_copy(ledger, &ledger->entries[i])) match_copy(ledger, &ledger->entries[i]);
  return status;
}

nq_status nq_correct_clocks(nq_ledger *ledger) {
  enum { TOLERANCE = 60 }; // in seconds
  int64_t *lead = calloc(ledger->heading_count, sizeof *lead);
  if (!lead) return NQ_OUT_OF_MEMORY;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    const int64_t changed = ledger->files[entry->file].changed;
    if (changed)
      lead[entry->heading] = NQ_MAX(lead[entry->heading], nq_date_of(ledger, entry) - changed);
  }
  for (size_t i = 0; i < ledger->heading_count; i++)
    if (lead[i] > TOLERANCE) ledger->headings[i].header.began -= lead[i];
  free(lead);
  return NQ_OK;
}

const nq_entry *nq_count_of(nq_entries entries) {
  NQ_FOR_EACH_ENTRY(entry, entries) {
    if (!entry->is_recount && !entry->is_dropped) return entry;
  }
  return NULL;
}
