#include "audit/disputes.h"

#include "core/note.h"
#include "journal/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Notes ----

// What is to be said against a record: `words`, and then `other` unless that is NQ_FAILED_RECOUNT.
typedef struct {
  const char *label, *words;
  nq_u128 other;
} objection;

static objection objection_to(nq_u128 numerator, bool is_recount, const nq_ruling *ruling) {
  if (ruling->standing == NQ_SETTLED)
    return (objection){"OVERRULED: ", ", but a third machine has decided for ", ruling->numerator};
  if (is_recount) return (objection){"", ", but saved as ", nq_count_other_than(ruling, numerator)};
  if (ruling->recounted == NQ_NO_COUNT)
    return (objection){"CONFLICT: ", " here, and elsewhere as ",
                       nq_count_other_than(ruling, numerator)};
  const bool has_failed = ruling->recounted == NQ_FAILED_RECOUNT;
  return (objection){"DIFFERS: ",
                     has_failed ? ", but its recount failed the engine's own checks"
                                : ", but recounts as ",
                     ruling->recounted};
}

typedef struct {
  const nq_ledger *ledger;
  bool is_recount; // of the records that are being read
  uint64_t notes_left;
} naming;

static nq_status note_entry(void *context, const nq_entry *entry) {
  naming *naming = context;
  const nq_u128 numerator = entry->record.numerator;
  const nq_ruling *ruling = nq_ruling_on(naming->ledger, entry->record.task);
  if (!ruling || ruling->standing == NQ_MOOT) return NQ_OK;
  const objection objection = objection_to(numerator, naming->is_recount, ruling);
  if (objection.other == numerator || objection.other == NQ_NO_COUNT) return NQ_OK;
  nq_note(naming->ledger->count->options, ruling->standing == NQ_SETTLED ? NQ_OK : NQ_CHECK_FAILED,
          "%s%s:%" PRIu64 ": task %" PRIu64 " is %s as %s%s%s", objection.label, entry->line->path,
          entry->line->number, entry->record.task, naming->is_recount ? "recounted" : "saved",
          numerator == NQ_FAILED_RECOUNT ? "failed" : NQ_DECIMAL(numerator), objection.words,
          objection.other == NQ_FAILED_RECOUNT ? "" : NQ_DECIMAL(objection.other));
  return --naming->notes_left ? NQ_OK : NQ_STOPPED;
}

// The rulings stand even if the lines cannot be read again.
static void note_lines(const nq_ledger *ledger, const nq_journal *journal) {
  enum { FIRST_FEW = 10 };
  naming naming = {ledger, journal->kind == NQ_OF_AUDIT,
                   ledger->is_for_audit ? UINT64_MAX : FIRST_FEW};
  nq_journal_revisit(journal, note_entry, &naming);
}

nq_status nq_note_disputes(const nq_ledger *ledger) {
  if (!ledger->disputed && !ledger->settled) return NQ_OK;
  note_lines(ledger, ledger->count);
  note_lines(ledger, &ledger->audits);
  if (!ledger->disputed) return NQ_OK;
  return nq_note(
      ledger->count->options, NQ_CHECK_FAILED,
      "DISPUTED: there is no total while the records of %zu task%s disagree. To settle "
      "it, run `nqueens audit DIR... --save NEW --sample 1` on a third machine, or `nqueens drop "
      "DIR... --counted-by NAME` and count again; `nqueens report DIR... --names` "
      "shows the machines",
      ledger->disputed, ledger->disputed == 1 ? "" : "s");
}

// ---- Copies beside the count ----

typedef struct {
  const nq_ledger *ledger;
  const char *folder;
  FILE *text;
} copying;

static bool holds_count_of(const nq_ruling *ruling, const char *folder) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->folder == folder && !vote->is_recount) return true;
  }
  return false;
}

static bool holds_copy(const nq_ruling *ruling, const char *folder, uint32_t run,
                       uint32_t answers) {
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->folder == folder && vote->run == run &&
        (vote->answers == answers || vote->answers == run))
      return true;
  }
  return false;
}

static bool is_first_of_run(const nq_ruling *ruling, const nq_vote *vote) {
  const nq_vote *first = ruling->votes;
  while (!first->folder || first->run != vote->run || first->numerator != vote->numerator) first++;
  return first == vote;
}

// A copy keeps its run, so that dropping the machine drops the copy too.
static void write_copy(FILE *text, const nq_entry *entry, uint32_t answers) {
  nq_journal_header header = *entry->header;
  header.answers = answers;
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_format_header(line, &header);
  fputs(line, text);
  nq_format_record(line, &entry->record, nq_header_seeds(&header));
  fputs(line, text);
}

static nq_status copy_entry(void *context, const nq_entry *entry) {
  const copying *copying = context;
  const nq_journal_record *record = &entry->record;
  const nq_ruling *ruling = nq_ruling_on(copying->ledger, record->task);
  if (!ruling || !entry->header->run || entry->header->answers ||
      !nq_recount_is_trusted(copying->ledger, entry) || !holds_count_of(ruling, copying->folder))
    return NQ_OK;
  NQ_FOR_EACH_VOTE(vote, ruling) {
    if (vote->folder && !vote->is_dropped && vote->numerator != record->numerator &&
        is_first_of_run(ruling, vote) &&
        !holds_copy(ruling, copying->folder, record->run, vote->run))
      write_copy(copying->text, entry, vote->run);
  }
  return NQ_OK;
}

static nq_status leave_in(const nq_ledger *ledger, const char *folder) {
  char *text = NULL;
  size_t length = 0;
  copying copying = {ledger, folder, open_memstream(&text, &length)};
  if (!copying.text) return NQ_OUT_OF_MEMORY;
  nq_status status = nq_journal_revisit(&ledger->audits, copy_entry, &copying);
  if (ferror(copying.text)) status = NQ_OUT_OF_MEMORY;
  if (fclose(copying.text) != 0) status = NQ_OUT_OF_MEMORY;
  const nq_options silent = NQ_OPTIONS_INIT, *options = ledger->count->options;
  if (status == NQ_OK && length &&
      nq_write_whole_file(folder, NQ_DISPUTED_STEM, NQ_AUDIT_SUFFIX, text, &silent) != NQ_OK)
    nq_note(options, NQ_OK, "cannot write to %s, so a merge learns of this only if given %s too",
            folder, options->save);
  free(text);
  return status;
}

static bool holds_any(const nq_ledger *ledger, const char *folder) {
  for (const nq_ruling *at = ledger->rulings; at < ledger->rulings + ledger->ruling_count; at++)
    if (at->standing != NQ_MOOT && holds_count_of(at, folder)) return true;
  return false;
}

void nq_leave_first_difference(const nq_ledger *ledger, const nq_journal_header *header,
                               nq_journal_record record) {
  nq_journal_header copy = *header;
  copy.answers = record.run = header->run; // which marks it as a copy, and answers no other run
  char *text = malloc((size_t)2 * NQ_JOURNAL_LINE_SIZE);
  if (!text) return;
  nq_format_header(text, &copy);
  nq_format_record(strchr(text, '\0'), &record, nq_header_seeds(&copy));
  const nq_options silent = NQ_OPTIONS_INIT;
  for (int i = ledger->trusted_folders; i < ledger->audits.folders.count; i++)
    nq_write_whole_file(ledger->paths[i], NQ_DISPUTED_STEM, NQ_AUDIT_SUFFIX, text, &silent);
  free(text);
}

nq_status nq_leave_disputes(const nq_ledger *ledger) {
  const nq_folders folders = ledger->count->folders;
  nq_status status = NQ_OK;
  for (int i = 0; i < folders.count && status == NQ_OK; i++)
    if (holds_any(ledger, folders.paths[i])) status = leave_in(ledger, folders.paths[i]);
  return status;
}
