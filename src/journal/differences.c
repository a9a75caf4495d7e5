#include "journal/differences.h"

#include "core/note.h"
#include "journal/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool nq_differences_open(nq_differences *differences, const nq_ledger *ledger) {
  *differences = (nq_differences){
      ledger, calloc((size_t)ledger->folders.count, sizeof *differences->in_folder)};
  return differences->in_folder;
}

static int folder_of(const nq_ledger *ledger, const nq_entry *entry) {
  return ledger->files[entry->file].folder;
}

static bool is_count_in_journal(const nq_ledger *ledger, const nq_entry *entry) {
  return !entry->is_recount && ledger->files[entry->file].kind == NQ_FILE_OF_RUNS;
}

// True if this is the first of the task's counts in its folder, and the recount is not there yet.
static bool wants_copy(const nq_ledger *ledger, const nq_entry *count, const nq_entry *recount) {
  NQ_FOR_EACH_ENTRY(other, nq_entries_of(ledger, recount->record.task)) {
    if (folder_of(ledger, other) == folder_of(ledger, count) &&
        (nq_are_twins(other, recount) || (other < count && is_count_in_journal(ledger, other))))
      return false;
  }
  return is_count_in_journal(ledger, count);
}

// The text is from malloc, or NULL. A copy keeps the number of its run, so that dropping the run
// drops the copy too.
static char *text_of_copy(const nq_ledger *ledger, nq_journal_header header,
                          const nq_journal_record *recount) {
  char *const text = calloc(2, NQ_JOURNAL_LINE_SIZE);
  if (!text) return NULL;
  header.sample = NQ_SAMPLE_TARGETED;
  header.shards = 1;
  if (header.run) nq_format_header(text, &header);
  header = nq_header_for(ledger->plan, NQ_OF_AUDIT);
  nq_format_record(strchr(text, '\0'), recount, nq_header_seeds(&header));
  return text;
}

// `text` is a record, after its header if it has one. The header is left out if the file's last
// header is of the same run. If appending fails, the text goes into a new file.
static void leave_in(nq_differences *differences, int folder, uint32_t run, const char *text) {
  char **path = &differences->in_folder[folder].path;
  const bool has_header = text && run && differences->in_folder[folder].run == run;
  differences->in_folder[folder].run = run;
  errno = ENOMEM;
  if (text && *path && nq_append_to_file(*path, has_header ? strchr(text, '\n') + 1 : text)) return;
  free(*path);
  *path = text ? nq_write_whole_file(differences->ledger->folders.paths[folder], NQ_DISPUTED_STEM,
                                     NQ_AUDIT_SUFFIX, text)
               : NULL;
  if (!*path) differences->in_folder[folder].error = errno;
}

void nq_leave_if_different(nq_differences *differences, const nq_journal_header *header,
                           const nq_journal_record *recount) {
  const nq_ledger *ledger = differences->ledger;
  const nq_entries entries = nq_entries_of(ledger, recount->task);
  bool differs = false;
  NQ_FOR_EACH_ENTRY(entry, entries) { differs |= entry->record.numerator != recount->numerator; }
  if (!differs) return;
  char *const text = text_of_copy(ledger, *header, recount);
  NQ_FOR_EACH_ENTRY(entry, entries) {
    if (wants_copy(ledger, entry, &(nq_entry){*recount, .is_recount = true}))
      leave_in(differences, folder_of(ledger, entry), header->run, text);
  }
  free(text);
}

void nq_differences_close(nq_differences *differences, const nq_options *options) {
  for (int i = 0; differences->in_folder && i < differences->ledger->folders.count; i++) {
    free(differences->in_folder[i].path);
    if (!differences->in_folder[i].error) continue;
    nq_note(options, NQ_OK,
            "cannot write to %s (%s), so a merge of it will not know what this audit found%s%s",
            differences->ledger->folders.paths[i], strerror(differences->in_folder[i].error),
            options->save ? ", unless it is also given " : "; save the audit with --save",
            options->save ? options->save : "");
  }
  free(differences->in_folder);
}
