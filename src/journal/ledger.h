// This folder writes and reads the journals of saved counts and audits. docs/journal.md gives
// their format, and audit/ judges what they hold.
//
//   format       turns headers and records into lines, and back
//   files        visits the lines of the files in some folders
//   reader       reads those lines into a ledger
//   ledger       holds the headers and records in memory
//   writer       writes new files so that they survive a crash
//   save         resumes a count from its journal, and adds to it
//   differences  copies a recount that differs to the count's folders
//   dropping     writes the files that set records aside
//   saved_table  finds the subfolders of a table's squares
//   shard        says which shard a task belongs to
//   task_set     holds a set of tasks
//
// A ledger is a saved count in memory: every header and record of its journals and audits, and
// which of them are dropped. reader.h fills it from the folders, and all later judgements of the
// count depend on the ledger alone.
#pragma once

#include "journal/files.h"
#include "journal/format.h"

typedef struct {
  char *path;      // from malloc
  int folder;      // its place among the ledger's
  int64_t changed; // by the file system's clock, in seconds since 1970; 0 if that is not known

  // The last two hold copies of lines whose originals may lie elsewhere.
  enum { NQ_FILE_OF_RUNS, NQ_FILE_OF_DIFFERENCES, NQ_FILE_OF_DROPS } kind;
} nq_file;

// A header as the ledger holds it. A run that went on in several files has a heading for each.
typedef struct {
  nq_journal_header header;
  uint32_t file;
  bool is_dropped;
  bool is_late; // no drop lists this run, but it missed a drop of its machine
} nq_heading;

// A record as the ledger holds it.
typedef struct {
  nq_journal_record record;
  uint32_t heading, file, line;
  bool is_recount, is_dropped;
  bool is_late;  // its heading is late, or is lost while some machine is dropped
  bool is_spare; // it only repeats another entry, so it is not counted again
} nq_entry;

// A drop of a whole machine.
typedef struct {
  uint32_t number;
  char machine[NQ_TEXT_SIZE];
} nq_drop;

typedef struct {
  const nq_plan *plan; // for its scheme and costs: it need not be equipped
  nq_folders folders;  // that it was read from, which must outlast it too
  nq_file *files;
  nq_heading *headings; // the first two, by nq_journal_kind, stand in for lost headers
  nq_entry *entries;
  nq_drop *drops;
  size_t file_count, heading_count, entry_count, drop_count;
  uint64_t damaged_lines[2]; // by nq_journal_kind
  uint32_t *first_of_task;   // each task's first index in `entries`, and then their end
} nq_ledger;

// The plan must outlast the ledger. This and the functions that add to it are false if out of
// memory. Close the ledger either way.
bool nq_ledger_open(nq_ledger *ledger, const nq_plan *plan);
void nq_ledger_close(nq_ledger *ledger);

// Headers and records go to the file that was added last, and must come in the order of its lines.
bool nq_add_file(nq_ledger *ledger, const char *path, int folder, int64_t changed);
bool nq_add_heading(nq_ledger *ledger, const nq_journal_header *header);
bool nq_add_entry(nq_ledger *ledger, const nq_journal_record *record, nq_journal_kind kind,
                  uint64_t line);

// Puts the entries in the order of their tasks, and finds out which are dropped. Call it after
// adding anything. It obeys the stop callback, and after a stop the ledger can only be closed.
nq_status nq_arrange_ledger(nq_ledger *ledger, const nq_options *options);

// If a machine's clock is ahead, its records look recent even after it has stopped. No record can
// really be newer than its file, so this moves a run's dates back by as much as they are ahead of
// the file's.
nq_status nq_correct_clocks(nq_ledger *ledger);

// Some entries, in the order in which they were added.
typedef struct {
  const nq_entry *first, *end;
} nq_entries;

#define NQ_FOR_EACH_ENTRY(entry, entries)                                                          \
  for (const nq_entry *entry = (entries).first; (entry) < (entries).end; (entry)++)

static inline uint64_t nq_task_total(const nq_ledger *ledger) { return ledger->plan->scheme.tasks; }

static inline nq_entries nq_entries_of(const nq_ledger *ledger, uint64_t task) {
  return (nq_entries){ledger->entries + ledger->first_of_task[task],
                      ledger->entries + ledger->first_of_task[task + 1]};
}

static inline nq_entries nq_all_entries(const nq_ledger *ledger) {
  return (nq_entries){ledger->entries, ledger->entries + ledger->entry_count};
}

static inline const nq_journal_header *nq_header_of(const nq_ledger *ledger,
                                                    const nq_entry *entry) {
  return &ledger->headings[entry->heading].header;
}

// Empty if the record is of format 1, or its header was lost.
static inline const char *nq_machine_of(const nq_ledger *ledger, const nq_entry *entry) {
  return nq_header_of(ledger, entry)->provenance.machine;
}

// When the task ended, in seconds since 1970. Zero if that is not known.
static inline int64_t nq_date_of(const nq_ledger *ledger, const nq_entry *entry) {
  const nq_journal_header *header = nq_header_of(ledger, entry);
  return header->run ? header->began + entry->record.ended : 0;
}

// The task's first count that is not dropped. NULL if the task is still to do.
const nq_entry *nq_count_of(nq_entries entries);

// True if they are one line, or copies of one.
bool nq_are_twins(const nq_entry *a, const nq_entry *b);
