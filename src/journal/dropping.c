#include "journal/dropping.h"

#include "core/note.h"
#include "journal/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- What is named ----

// A machine or a run is dropped by copying its headers.
static bool names_header(const nq_options *options, const nq_journal_header *header) {
  if (!header->run) return false;
  return options->counted_by ? strcmp(header->provenance.machine, options->counted_by) == 0
                             : header->run == options->run;
}

// The index of the file that is named, or one past the last.
static size_t named_file(const nq_ledger *ledger, const nq_options *options) {
  size_t file = options->file ? 0 : ledger->file_count;
  while (file < ledger->file_count && !nq_is_same_file(options->file, ledger->files[file].path))
    file++;
  return file;
}

// A file is dropped by copying its records, and so is a run that has lost its headers.
static bool names_entry(const nq_ledger *ledger, const nq_options *options, size_t file,
                        const nq_entry *entry) {
  return entry->file == file ||
         (options->run && entry->record.run == options->run && !nq_header_of(ledger, entry)->run);
}

static int by_value(const void *first, const void *second) {
  const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

nq_status nq_find_dropped_runs(const nq_ledger *ledger, const nq_options *options, uint64_t *runs,
                               nq_journal_header *example) {
  uint32_t *numbers = calloc(ledger->heading_count + ledger->entry_count, sizeof *numbers);
  if (!numbers) return NQ_OUT_OF_MEMORY;
  size_t count = 0;
  for (size_t i = 0; i < ledger->heading_count; i++) {
    if (!names_header(options, &ledger->headings[i].header)) continue;
    *example = ledger->headings[i].header;
    numbers[count++] = example->run;
  }
  const size_t file = named_file(ledger, options);
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (names_entry(ledger, options, file, entry)) numbers[count++] = entry->record.run;
  }
  qsort(numbers, count, sizeof *numbers, by_value);
  *runs = 0;
  for (size_t i = 0; i < count; i++) *runs += !i || numbers[i] != numbers[i - 1];
  free(numbers);
  return NQ_OK;
}

// ---- Writing ----

static void put_header(FILE *text, nq_journal_header header, uint32_t drop) {
  char line[NQ_JOURNAL_LINE_SIZE];
  header.drop = drop;
  nq_format_header(line, &header);
  fputs(line, text);
}

static void put_records(FILE *text, const nq_ledger *ledger, const nq_options *options) {
  nq_seeds seeds[2];
  for (nq_journal_kind kind = NQ_OF_COUNT; kind <= NQ_OF_AUDIT; kind++) {
    const nq_journal_header header = nq_header_for(ledger->plan, kind);
    seeds[kind] = nq_header_seeds(&header);
  }
  const size_t file = named_file(ledger, options);
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (!names_entry(ledger, options, file, entry)) continue;
    char line[NQ_JOURNAL_LINE_SIZE];
    nq_format_record(line, &entry->record, seeds[entry->is_recount ? NQ_OF_AUDIT : NQ_OF_COUNT]);
    fputs(line, text);
  }
}

// The answer is from malloc, or NULL.
static char *text_of_drop(const nq_ledger *ledger, const nq_journal_header *example,
                          const nq_options *options) {
  char *text = NULL;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  if (!stream) return NULL;
  const uint32_t drop = options->counted_by ? example->drop : 0;
  if (drop) put_header(stream, *example, drop);
  uint32_t last_run = drop ? example->run : 0;
  for (size_t i = 0; i < ledger->heading_count; i++) {
    const nq_journal_header *header = &ledger->headings[i].header;
    if (!names_header(options, header) || header->run == last_run) continue;
    put_header(stream, *header, drop);
    last_run = header->run;
  }
  if (ledger->plan) put_records(stream, ledger, options);
  const bool has_failed = ferror(stream);
  if (fclose(stream) == 0 && !has_failed) return text;
  free(text);
  return NULL;
}

nq_status nq_write_drop(const nq_ledger *ledger, const nq_journal_header *example,
                        const nq_options *options) {
  const nq_folders folders = ledger->folders;
  char *const text = text_of_drop(ledger, example, options);
  nq_status status = text ? NQ_OK : NQ_OUT_OF_MEMORY;
  for (int i = 0; i < folders.count && status == NQ_OK && *text; i++) {
    char *const path = nq_write_whole_file(folders.paths[i], "runs", NQ_DROPPED_SUFFIX, text);
    if (!path) status = nq_cannot_save(options, folders.paths[i], errno);
    free(path);
  }
  free(text);
  return status;
}

// ---- Records that name no machine ----

typedef struct {
  uint64_t records;
  bool has_lost_header, has_header_of_machine;
} nameless;

// A file that holds format 1 alone is older than any run that names a machine, so it only gets a
// remark.
nq_status nq_note_nameless_records(const nq_ledger *ledger, bool was_written,
                                   const nq_options *options) {
  nameless *in_file = calloc(ledger->file_count + 1, sizeof *in_file);
  if (!in_file) return NQ_OUT_OF_MEMORY;
  for (size_t i = 0; i < ledger->heading_count; i++)
    if (names_header(options, &ledger->headings[i].header))
      in_file[ledger->headings[i].file].has_header_of_machine = true;
  NQ_FOR_EACH_ENTRY(entry, nq_all_entries(ledger)) {
    if (entry->is_dropped || *nq_machine_of(ledger, entry) || (was_written && entry->record.run))
      continue;
    in_file[entry->file].records++;
    in_file[entry->file].has_lost_header |= entry->record.run != 0;
  }
  nq_status status = NQ_OK;
  for (size_t i = 0; i < ledger->file_count; i++) {
    const nameless *found = &in_file[i];
    if (!found->records) continue;
    const bool is_doubtful = found->has_lost_header || found->has_header_of_machine;
    if (is_doubtful) status = NQ_INCOMPLETE;
    nq_note(options, is_doubtful ? NQ_INCOMPLETE : NQ_OK,
            "%s: %" PRIu64 " record%s no machine, as %s; none of them is dropped",
            ledger->files[i].path, found->records, found->records == 1 ? " names" : "s name",
            found->has_lost_header ? "a header is damaged or missing" : "format 1 has none");
  }
  free(in_file);
  return status;
}
