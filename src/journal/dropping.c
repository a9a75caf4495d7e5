#include "journal/dropping.h"

#include "core/note.h"
#include "journal/drops.h"
#include "journal/writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static nq_status for_each_line_of_both_kinds(const char *folder, const nq_options *options,
                                             nq_line_visitor *visit, void *context) {
  nq_status status = NQ_OK;
  for (nq_journal_kind kind = NQ_OF_COUNT; kind <= NQ_OF_AUDIT && status == NQ_OK; kind++)
    status =
        nq_for_each_line((nq_folders){&folder, 1}, nq_suffix_of(kind), options, visit, context);
  return status;
}

static bool parse_if_header(const nq_journal_line *line, nq_journal_header *header) {
  return nq_claimed_version(line->text) && nq_parse_header(line->text, header);
}

static bool is_of_machine(const nq_journal_header *header, const nq_options *options) {
  return header->run && strcmp(header->provenance.machine, options->counted_by) == 0;
}

// ---- The machine's runs ----

typedef struct {
  const nq_options *options;
  nq_drops found;
} run_search;

static nq_status add_run_of_machine(void *context, const nq_journal_line *line) {
  run_search *search = context;
  nq_journal_header header;
  const bool is_its = parse_if_header(line, &header) && is_of_machine(&header, search->options);
  return is_its ? nq_drops_add(&search->found, &header) : NQ_OK;
}

static nq_status write_new_drops(const char *folder, const nq_drops *found, const nq_drops *before,
                                 const nq_options *options) {
  char *const text = malloc(found->count * NQ_JOURNAL_LINE_SIZE + 1), *end = text;
  if (!text) return NQ_OUT_OF_MEMORY;
  for (size_t i = 0; i < found->count; i++) {
    if (nq_is_dropped(before, found->runs[i].run)) continue;
    nq_format_header(end, &found->runs[i]);
    end += strlen(end);
  }
  const nq_status status =
      end > text ? nq_write_whole_file(folder, "runs", NQ_DROPPED_SUFFIX, text, options) : NQ_OK;
  free(text);
  return status;
}

static nq_status drop_runs(const char *folder, const nq_options *options, nq_dropping *tally) {
  run_search search = {.options = options};
  nq_drops before, *found = &search.found;
  nq_status status = nq_drops_read(&before, (nq_folders){&folder, 1}, options);
  if (status == NQ_OK)
    status = for_each_line_of_both_kinds(folder, options, add_run_of_machine, &search);
  nq_drops_sort(found);
  tally->runs += found->count;
  if (status == NQ_OK) status = write_new_drops(folder, found, &before, options);
  nq_drops_free(&before);
  nq_drops_free(found);
  return status;
}

// ---- Records that name no machine ----

// Whether the line has a record's form, and if so its run, which is zero in format 1. The checksum
// cannot be tested, since the only header that names the count may be the damaged one.
static bool looks_like_record(const char *line, uint32_t *run) {
  enum { SPACES_IN_FORMAT_1 = 3, SPACES = 5, HEX_WORD = sizeof " ffffffff" - 1 };
  int spaces = 0;
  for (const char *c = line; *c; c++) spaces += *c == ' ';
  const char *checksum = strrchr(line, ' ');
  if (!isdigit((unsigned char)*line) || !checksum || strlen(checksum) != HEX_WORD) return false;
  const bool has_run = spaces == SPACES && checksum - line > HEX_WORD;
  *run = has_run ? (uint32_t)strtoul(checksum - HEX_WORD, NULL, 16) : 0;
  return has_run || spaces == SPACES_IN_FORMAT_1;
}

typedef struct {
  const nq_options *options;
  nq_dropping *tally;
  nq_drops drops;
  struct {
    char path[PATH_MAX + NAME_MAX + 1];
    uint32_t run; // of the last intact header
    bool has_header_of_machine;
    uint64_t headless_records, format_1_records;
  } file;
} leftover_search;

// A file that holds format 1 alone is older than any run that names the machine, so it only gets a
// remark.
static void judge_file(leftover_search *search) {
  const uint64_t records = search->file.headless_records + search->file.format_1_records;
  if (!records) return;
  const bool is_doubtful = search->file.headless_records || search->file.has_header_of_machine;
  search->tally->doubtful_files += is_doubtful;
  nq_note(search->options, is_doubtful ? NQ_INCOMPLETE : NQ_OK,
          "%s: %" PRIu64 " record%s no machine, as %s; none of them is dropped", search->file.path,
          records, records == 1 ? " names" : "s name",
          search->file.headless_records ? "a header is damaged or missing" : "format 1 has none");
}

static nq_status look_for_leftover(void *context, const nq_journal_line *line) {
  leftover_search *search = context;
  if (strcmp(line->path, search->file.path) != 0) {
    judge_file(search);
    memset(&search->file, 0, sizeof search->file);
    snprintf(search->file.path, sizeof search->file.path, "%s", line->path);
  }
  nq_journal_header header;
  uint32_t run;
  if (parse_if_header(line, &header)) {
    search->file.run = header.run;
    search->file.has_header_of_machine |= is_of_machine(&header, search->options);
  } else if (looks_like_record(line->text, &run)) {
    if (!run)
      search->file.format_1_records++;
    else if (run != search->file.run && !nq_is_dropped(&search->drops, run))
      search->file.headless_records++;
  }
  return NQ_OK;
}

static nq_status find_leftovers(const char *folder, const nq_options *options, nq_dropping *tally) {
  leftover_search *search = calloc(1, sizeof *search); // too large for a small thread's stack
  if (!search) return NQ_OUT_OF_MEMORY;
  search->options = options;
  search->tally = tally;
  nq_status status = nq_drops_read(&search->drops, (nq_folders){&folder, 1}, options);
  if (status == NQ_OK)
    status = for_each_line_of_both_kinds(folder, options, look_for_leftover, search);
  if (status == NQ_OK) judge_file(search);
  nq_drops_free(&search->drops);
  free(search);
  return status;
}

nq_status nq_drop_in_folder(const char *folder, const nq_options *options, nq_dropping *tally) {
  const nq_status status = drop_runs(folder, options, tally);
  return status == NQ_OK ? find_leftovers(folder, options, tally) : status;
}
