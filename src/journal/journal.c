#include "journal/journal.h"

#include "core/note.h"
#include "util/bits.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NOTES = 10 }; // of damaged lines; then only their number is given

// ---- Headers ----

// A later format may have another checksum, so its claim is believed without one.
static nq_status refuse_later_format(const nq_journal_line *line, const nq_options *options) {
  const unsigned version = nq_claimed_version(line->text);
  if (version <= NQ_JOURNAL_VERSION) return NQ_OK;
  return nq_note(options, NQ_BAD_JOURNAL,
                 "%s has journal format version %u, and nqueens %s reads only versions up to %d",
                 line->path, version, NQ_VERSION, NQ_JOURNAL_VERSION);
}

typedef struct {
  const nq_options *options;
  nq_journal_header *header;
} header_search;

static nq_status stop_at_header(void *context, const nq_journal_line *line) {
  const header_search *search = context;
  if (nq_parse_header(line->text, search->header) && search->header->kind == NQ_OF_COUNT)
    return NQ_STOPPED;
  return refuse_later_format(line, search->options);
}

nq_status nq_journal_find_header(nq_folders folders, const nq_options *options,
                                 nq_journal_header *header) {
  const nq_status status = nq_for_each_line(folders, NQ_JOURNAL_SUFFIX, options, stop_at_header,
                                            &(header_search){options, header});
  if (status == NQ_STOPPED) return NQ_OK;
  return status == NQ_OK ? NQ_INCOMPLETE : status;
}

static nq_status refuse_another_count(const nq_journal *journal, const nq_journal_header *found,
                                      const char *path) {
  const nq_options *options = journal->options;
  const nq_scheme *scheme = &journal->plan->scheme;
  const char *engine = journal->plan->engine->name;
  const int n = scheme->board.n;
  if (found->board.n != n)
    return nq_note(options, NQ_BAD_JOURNAL, "%s is a journal of another board: N=%d, not N=%d",
                   path, found->board.n, n);
  if (memcmp(found->board.allowed, scheme->board.allowed, (size_t)n * sizeof(uint32_t)) != 0)
    return nq_note(options, NQ_BAD_JOURNAL,
                   "%s is a journal of another board: its queens or blocks differ", path);
  if (strcmp(found->engine, engine) != 0)
    return nq_note(options, NQ_BAD_JOURNAL, "%s is a journal of the %s engine, not of %s", path,
                   found->engine, engine);
  if (strcmp(found->scheme, scheme->name) != 0)
    return nq_note(
        options, NQ_BAD_JOURNAL,
        "%s numbers its tasks by another scheme: %s, not %s; give every shard the same --scheme",
        path, found->scheme, scheme->name);
  if (found->tasks != scheme->tasks || found->denominator != scheme->denominator)
    return nq_note(options, NQ_BAD_JOURNAL,
                   "%s claims %" PRIu64 " tasks and a denominator of %" PRIu64
                   ", but %s has %" PRIu64 " and %u",
                   path, found->tasks, found->denominator, scheme->name, scheme->tasks,
                   scheme->denominator);
  return NQ_OK;
}

// ---- Telling lines apart ----

typedef struct {
  const nq_journal *journal;
  nq_seeds seeds;
  nq_journal_header header; // the last intact one
  nq_entry entry;           // the last record
  nq_watch watch;
  uint64_t lines;
} reader;

static reader reader_of(const nq_journal *journal) {
  const nq_journal_header header = nq_header_for(journal->plan, journal->kind);
  return (reader){.journal = journal,
                  .seeds = nq_header_seeds(&header),
                  .watch = nq_watch_for_stop(journal->options)};
}

typedef enum { RECORD, HEADER, DAMAGED } line_kind;

static line_kind read_line(reader *reader, const nq_journal_line *line) {
  static const nq_journal_header lost;
  const nq_journal *journal = reader->journal;
  nq_journal_record record;
  if (nq_parse_record(line->text, reader->seeds, &record) &&
      record.task < journal->plan->scheme.tasks) {
    reader->entry.record = record;
    reader->entry.header = record.run == reader->header.run ? &reader->header : &lost;
    reader->entry.line = line;
    reader->entry.is_dropped = nq_is_dropped(&journal->drops, record.run);
    return RECORD;
  }
  nq_journal_header header;
  if (!nq_parse_header(line->text, &header) || header.kind != journal->kind) return DAMAGED;
  reader->header = header;
  return HEADER;
}

// ---- The first reading ----

typedef struct {
  reader reader;
  nq_journal *journal;
  nq_kernel kernel; // that the last header named
} reading;

int64_t nq_entry_date(const nq_entry *entry) {
  const uint64_t LONGEST_RUN = INT32_MAX; // so that the sum cannot overflow
  if (!entry->header->run) return 0;
  return entry->header->began + (int64_t)NQ_MIN(entry->record.ended, LONGEST_RUN);
}

static void add_machine(nq_journal *journal, const char machine[NQ_TEXT_SIZE]) {
  if (!journal->has_records) memcpy(journal->first_machine, machine, NQ_TEXT_SIZE);
  journal->has_records = true;
  journal->has_other_machines |= strcmp(journal->first_machine, machine) != 0;
}

static void add_record(nq_journal *journal, const nq_entry *entry, nq_kernel kernel) {
  const nq_journal_record *record = &entry->record;
  add_machine(journal, entry->header->provenance.machine);
  journal->last_date = NQ_MAX(journal->last_date, nq_entry_date(entry));
  journal->dropped_records += entry->is_dropped;
  if (entry->is_dropped || !nq_shard_holds(journal->shard, record->task)) return;
  const nq_times times = {(double)record->microseconds / 1e6,
                          (double)record->gpu_microseconds / 1e6};
  nq_add_times(&journal->times_spent, times, 1);
  journal->records_by_kernel[kernel]++;
  if (nq_task_set_add(&journal->done, record->task)) {
    nq_add_times(&journal->times, times, 1);
    nq_experience *experience = record->is_of_gpu ? &journal->on_gpu : &journal->on_cpu;
    experience->cost += nq_cost_of_task(&journal->plan->costs, record->task);
    experience->seconds += record->is_of_gpu ? times.gpu_seconds : times.cpu_seconds;
  } else {
    nq_task_set_add(&journal->repeated, record->task);
  }
}

static nq_status add_header(reading *reading, const nq_journal_header *header, const char *path) {
  reading->journal->has_header = true;
  if (nq_kernel_find(header->kernel, &reading->kernel) == NQ_UNKNOWN_KERNEL)
    reading->kernel = NQ_PORTABLE;
  return refuse_another_count(reading->journal, header, path);
}

// A file of disputes is written whole, and to pass over a line of it would let a wrong total out.
static nq_status add_damage(nq_journal *journal, const nq_journal_line *line) {
  if (journal->kind == NQ_OF_AUDIT && strstr(strrchr(line->path, '/'), "/" NQ_DISPUTED_STEM "-"))
    return nq_note(journal->options, NQ_BAD_JOURNAL,
                   "%s:%" PRIu64
                   ": the line is damaged; delete the file, and resume the audit that left it",
                   line->path, line->number);
  const nq_status status = refuse_later_format(line, journal->options);
  if (status == NQ_OK && ++journal->damaged_lines <= MOST_NOTES)
    nq_note(journal->options, NQ_OK, "%s:%" PRIu64 ": ignoring a torn or corrupt line", line->path,
            line->number);
  return status;
}

static nq_status add_line(void *context, const nq_journal_line *line) {
  enum { LINES_BETWEEN_POLLS = 1 << 10 };
  reading *reading = context;
  reader *reader = &reading->reader;
  if (reader->lines++ % LINES_BETWEEN_POLLS == 0 && nq_watch_poll(&reader->watch))
    return reader->watch.status;
  switch (read_line(reader, line)) {
  case RECORD: add_record(reading->journal, &reader->entry, reading->kernel); break;
  case HEADER: return add_header(reading, &reader->header, line->path);
  case DAMAGED: return add_damage(reading->journal, line);
  }
  return NQ_OK;
}

nq_status nq_journal_read(nq_journal *journal, nq_journal_kind kind, nq_folders folders,
                          const nq_plan *plan, nq_shard shard, const nq_options *options) {
  assert(shard.index < shard.count);
  *journal = (nq_journal){
      .kind = kind, .folders = folders, .shard = shard, .plan = plan, .options = options};
  if (!nq_task_set_init(&journal->done, plan->scheme.tasks) ||
      !nq_task_set_init(&journal->repeated, plan->scheme.tasks))
    return NQ_OUT_OF_MEMORY;
  reading reading = {.reader = reader_of(journal), .journal = journal};
  nq_status status = nq_drops_read(&journal->drops, folders, options);
  if (status == NQ_OK)
    status = nq_for_each_line(folders, nq_suffix_of(kind), options, add_line, &reading);
  if (status == NQ_OK && journal->damaged_lines > MOST_NOTES)
    nq_note(options, NQ_OK, "ignoring %" PRIu64 " torn or corrupt lines in all",
            journal->damaged_lines);
  return status;
}

void nq_journal_close(nq_journal *journal) {
  nq_drops_free(&journal->drops);
  nq_task_set_free(&journal->done);
  nq_task_set_free(&journal->repeated);
}

uint64_t nq_journal_missing(const nq_journal *journal) {
  uint64_t tasks = 0;
  for (uint64_t task = 0; task < journal->plan->scheme.tasks; task++)
    tasks += nq_shard_holds(journal->shard, task);
  assert(tasks >= journal->done.members);
  return tasks - journal->done.members;
}

// ---- Later readings ----

typedef struct {
  reader reader;
  nq_entry_visitor *visit;
  void *context;
  bool wants_dropped;
} rereading;

static nq_status revisit_line(void *context, const nq_journal_line *line) {
  enum { LINES_BETWEEN_POLLS = 1 << 17 }; // about a tenth of a second
  rereading *rereading = context;
  reader *reader = &rereading->reader;
  if (++reader->lines % LINES_BETWEEN_POLLS == 0 && nq_watch_poll(&reader->watch))
    return reader->watch.status;
  if (read_line(reader, line) != RECORD) return NQ_OK;
  if (reader->entry.is_dropped && !rereading->wants_dropped) return NQ_OK;
  return rereading->visit(rereading->context, &reader->entry);
}

static nq_status reread(rereading *rereading) {
  const nq_journal *journal = rereading->reader.journal;
  nq_status status = NQ_OK;
  for (int i = 0; i < journal->folders.count && status == NQ_OK; i++) {
    rereading->reader.entry.folder = i;
    status =
        nq_for_each_line((nq_folders){&journal->folders.paths[i], 1}, nq_suffix_of(journal->kind),
                         journal->options, revisit_line, rereading);
  }
  return status;
}

nq_status nq_journal_revisit(const nq_journal *journal, nq_entry_visitor *visit, void *context) {
  return reread(&(rereading){reader_of(journal), visit, context, .wants_dropped = false});
}

nq_status nq_journal_revisit_all(const nq_journal *journal, nq_entry_visitor *visit,
                                 void *context) {
  return reread(&(rereading){reader_of(journal), visit, context, .wants_dropped = true});
}

static nq_status keep_numerator(void *counts, const nq_entry *entry) {
  nq_u128 *count = nq_task_count(counts, entry->record.task);
  if (count) *count = entry->record.numerator;
  return NQ_OK;
}

nq_status nq_journal_numerators(const nq_journal *journal, const nq_task_set *tasks,
                                nq_task_counts *counts) {
  if (!nq_task_counts_init(counts, tasks)) return NQ_OUT_OF_MEMORY;
  return tasks->members ? nq_journal_revisit(journal, keep_numerator, counts) : NQ_OK;
}
