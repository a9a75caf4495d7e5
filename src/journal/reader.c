#include "journal/reader.h"

#include "core/note.h"
#include "journal/saved_table.h"
#include "util/bits.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 10 }; // of damaged lines; then only their number is given

// ---- Headers ----

// A later format may have another kind of checksum, so a line that claims a later version is
// believed without checking it.
static nq_status refuse_later_format(const nq_journal_line *line, const nq_options *options) {
  const unsigned version = nq_claimed_version(line->text);
  if (version <= NQ_JOURNAL_VERSION) return NQ_OK;
  return nq_note(options, NQ_BAD_JOURNAL,
                 "%s has journal format version %u, and nqueens %s reads only versions up to %d",
                 line->path, version, NQ_VERSION, NQ_JOURNAL_VERSION);
}

typedef struct {
  nq_journal_kind kind;
  const nq_options *options;
  nq_journal_header *header;
} header_search;

static nq_status stop_at_header(void *context, const nq_journal_line *line) {
  const header_search *search = context;
  if (nq_parse_header(line->text, search->header) && search->header->kind == search->kind)
    return NQ_STOPPED;
  return refuse_later_format(line, search->options);
}

nq_status nq_find_header(nq_folders folders, nq_journal_kind kind, const nq_options *options,
                         nq_journal_header *header) {
  const nq_status status = nq_for_each_line(folders, nq_suffix_of(kind), options, stop_at_header,
                                            &(header_search){kind, options, header});
  if (status == NQ_STOPPED) return NQ_OK;
  return status == NQ_OK ? NQ_INCOMPLETE : status;
}

static nq_status refuse_another_count(const nq_plan *plan, const nq_journal_header *found,
                                      const char *path, const nq_options *options) {
  const nq_scheme *scheme = &plan->scheme;
  const char *engine = plan->engine->name;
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

// ---- Lines ----

typedef struct {
  nq_ledger *ledger;
  const nq_options *options;
  nq_journal_kind kind; // of the files in hand
  nq_seeds seeds[2];    // by kind
  int square;           // the index of the folder whose table's drops are being read
  nq_watch watch;
  uint64_t lines;
} reading;

static nq_status added(bool had_room) { return had_room ? NQ_OK : NQ_OUT_OF_MEMORY; }

static nq_status begin_line(reading *reading, const nq_journal_line *line) {
  enum { LINES_BETWEEN_POLLS = 1 << 10 };
  if (reading->lines++ % LINES_BETWEEN_POLLS == 0 && nq_watch_poll(&reading->watch))
    return reading->watch.status;
  return added(!line->is_first ||
               nq_add_file(reading->ledger, line->path, line->folder, line->changed));
}

static bool parse_record(const reading *reading, const nq_journal_line *line, nq_journal_kind kind,
                         nq_journal_record *record) {
  return nq_parse_record(line->text, reading->seeds[kind], record) &&
         record->task < nq_task_total(reading->ledger);
}

// Ignoring a damaged difference could let a wrong total through. Only an audit of the same sample
// is sure to find the difference again, so the note gives the seed if it is known.
static nq_status refuse_damaged_difference(const reading *reading, const nq_journal_line *line) {
  const nq_ledger *ledger = reading->ledger;
  const nq_heading *last = &ledger->headings[ledger->heading_count - 1];
  char draw[64] = "--sample all";
  if (last->header.run && last->file == ledger->file_count - 1)
    snprintf(draw, sizeof draw, "its options and --seed %" PRIu64, last->header.seed);
  return nq_note(reading->options, NQ_BAD_JOURNAL,
                 "%s:%" PRIu64
                 ": the line is damaged, and held a difference that an audit found. Delete the "
                 "line, and then resume that audit, or if it was not saved, repeat it with %s",
                 line->path, line->number, draw);
}

// A damaged line outside a file of differences is ignored, and its task is simply done again.
static nq_status add_damage(const reading *reading, const nq_journal_line *line) {
  nq_ledger *ledger = reading->ledger;
  const nq_status status = refuse_later_format(line, reading->options);
  if (status != NQ_OK) return status;
  if (ledger->files[ledger->file_count - 1].kind == NQ_FILE_OF_DIFFERENCES)
    return refuse_damaged_difference(reading, line);
  ledger->damaged_lines[reading->kind]++;
  if (ledger->damaged_lines[NQ_OF_COUNT] + ledger->damaged_lines[NQ_OF_AUDIT] <= MOST_NOTES)
    nq_note(reading->options, NQ_OK, "%s:%" PRIu64 ": ignoring a torn or corrupt line", line->path,
            line->number);
  return NQ_OK;
}

static nq_status add_line_of_run(void *context, const nq_journal_line *line) {
  reading *reading = context;
  nq_status status = begin_line(reading, line);
  if (status != NQ_OK) return status;
  nq_journal_record record;
  if (parse_record(reading, line, reading->kind, &record))
    return added(nq_add_entry(reading->ledger, &record, reading->kind, line->number));
  nq_journal_header header;
  if (!nq_parse_header(line->text, &header) || header.kind != reading->kind)
    return add_damage(reading, line);
  status = refuse_another_count(reading->ledger->plan, &header, line->path, reading->options);
  return status == NQ_OK ? added(nq_add_heading(reading->ledger, &header)) : status;
}

// A header here may be of another count, since one drop covers all the squares of a table.
static nq_status add_line_of_drop(void *context, const nq_journal_line *line) {
  reading *reading = context;
  const nq_status status = begin_line(reading, line);
  if (status != NQ_OK) return status;
  nq_journal_record record;
  for (nq_journal_kind kind = NQ_OF_COUNT; kind <= NQ_OF_AUDIT; kind++)
    if (parse_record(reading, line, kind, &record))
      return added(nq_add_entry(reading->ledger, &record, kind, line->number));
  nq_journal_header header;
  if (nq_parse_header(line->text, &header) && header.run)
    return added(nq_add_heading(reading->ledger, &header));
  return nq_note(reading->options, NQ_BAD_JOURNAL,
                 "%s:%" PRIu64 ": the line is damaged; delete the file, and make that drop again",
                 line->path, line->number);
}

// Only the headers in a table's own drops apply to its squares. Any records there belong to some
// other count that is saved in the same folder, so they are skipped.
static nq_status add_line_of_tables_drop(void *context, const nq_journal_line *line) {
  nq_journal_line of_square = *line;
  of_square.folder = ((const reading *)context)->square;
  return isdigit((unsigned char)*line->text) ? begin_line(context, &of_square)
                                             : add_line_of_drop(context, &of_square);
}

// If the folder is a square of a table, this reads the table's drops too, since the square's folder
// may have been added after a drop was made.
static nq_status read_drops_of_table(reading *reading, nq_folders folders, int square) {
  const size_t length = nq_table_folder_length(folders.paths[square]);
  if (!folders.paths[square][length]) return NQ_OK;
  const char *const table = strndup(folders.paths[square], length);
  if (!table) return NQ_OUT_OF_MEMORY;
  reading->square = square;
  const nq_status status = nq_for_each_line((nq_folders){&table, 1}, NQ_DROPPED_SUFFIX,
                                            reading->options, add_line_of_tables_drop, reading);
  free((void *)table);
  return status;
}

// ---- Audits of release 1.1.0, whose headers do not say how their tasks were chosen ----

// The K in a name such as shard-I-of-K, or zero if the file has been renamed.
static uint32_t shards_in_name(const char *path) {
  const char *of = strstr(strrchr(path, '/'), "-of-");
  const unsigned long shards = of ? strtoul(of + strlen("-of-"), NULL, 10) : 0;
  return shards <= NQ_MAX_SHARDS ? (uint32_t)shards : 0;
}

// Such an audit may have been aimed at one machine, so it is taken as targeted. But if one machine
// did the whole count, aiming at it would have changed nothing.
static void infer_samples(nq_ledger *ledger) {
  const char *counter = NULL;
  bool has_one_counter = true;
  int64_t finished = 0;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (entry->is_recount) continue;
    if (!counter) counter = nq_machine_of(ledger, entry);
    has_one_counter = has_one_counter && strcmp(counter, nq_machine_of(ledger, entry)) == 0;
    finished = NQ_MAX(finished, nq_date_of(ledger, entry));
  }
  for (size_t i = 0; i < ledger->heading_count; i++) {
    nq_journal_header *header = &ledger->headings[i].header;
    if (header->kind == NQ_OF_COUNT || header->sample != NQ_SAMPLE_UNSTATED) continue;
    header->shards = shards_in_name(ledger->files[ledger->headings[i].file].path);
    header->sample = !has_one_counter || !header->shards ? NQ_SAMPLE_TARGETED
                     : header->began < finished          ? NQ_SAMPLE_EARLY
                                                         : NQ_SAMPLE_RANDOM;
  }
}

// ---- The whole ----

static void note_late_records(const nq_ledger *ledger, bool are_named, const nq_options *options) {
  const nq_entry *first = NULL;
  uint64_t records = 0;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (entry->is_spare || !entry->is_late || !*nq_machine_of(ledger, entry) == are_named) continue;
    if (!records++) first = entry;
  }
  if (!records) return;
  const char *plural = records == 1 ? "" : "s", *path = ledger->files[first->file].path;
  if (are_named)
    nq_note(options, NQ_OK,
            "passing over %" PRIu64
            " record%s, as in %s: '%s' is dropped, and that run began without the drop in sight. "
            "Once a machine is mended, copy the *" NQ_DROPPED_SUFFIX
            " files to the folder that it saves to",
            records, plural, path, nq_machine_of(ledger, first));
  else
    nq_note(options, NQ_OK,
            "passing over %" PRIu64
            " record%s, as in %s: the header is lost, and may have named a dropped machine",
            records, plural, path);
}

static nq_status read_files(reading *reading, nq_folders folders) {
  nq_status status = NQ_OK;
  for (nq_journal_kind kind = NQ_OF_COUNT; kind <= NQ_OF_AUDIT && status == NQ_OK; kind++) {
    const nq_journal_header header = nq_header_for(reading->ledger->plan, kind);
    reading->kind = kind;
    reading->seeds[kind] = nq_header_seeds(&header);
    status =
        nq_for_each_line(folders, nq_suffix_of(kind), reading->options, add_line_of_run, reading);
  }
  for (int i = 0; i < folders.count && status == NQ_OK; i++)
    status = read_drops_of_table(reading, folders, i);
  if (status != NQ_OK) return status;
  return nq_for_each_line(folders, NQ_DROPPED_SUFFIX, reading->options, add_line_of_drop, reading);
}

nq_status nq_read_ledger(nq_ledger *ledger, nq_folders folders, const nq_plan *plan,
                         const nq_options *options) {
  reading reading = {ledger, options, .watch = nq_watch_for_stop(options)};
  nq_status status = added(nq_ledger_open(ledger, plan));
  ledger->folders = folders;
  if (status == NQ_OK) status = read_files(&reading, folders);
  if (status == NQ_OK) status = nq_arrange_ledger(ledger, options);
  if (status != NQ_OK) return status;
  infer_samples(ledger);
  const uint64_t damaged = ledger->damaged_lines[NQ_OF_COUNT] + ledger->damaged_lines[NQ_OF_AUDIT];
  if (damaged > MOST_NOTES)
    nq_note(options, NQ_OK, "ignoring %" PRIu64 " torn or corrupt lines in all", damaged);
  note_late_records(ledger, true, options);
  note_late_records(ledger, false, options);
  return NQ_OK;
}
