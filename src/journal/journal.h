// What the files of a saved count, or of its audits, add up to. They are streamed, never held,
// and never changed. Whatever is wrong with them goes to the options' note callback.
#pragma once

#include "journal/drops.h"
#include "journal/shard.h"
#include "journal/task_set.h"

// The tasks that one kind of processor has done, and its own time for them.
typedef struct {
  double cost, seconds;
} nq_experience;

typedef struct {
  nq_journal_kind kind;
  nq_folders folders;
  nq_shard shard;      // records of other shards are passed over
  const nq_plan *plan; // for its scheme and costs: it need not be equipped
  const nq_options *options;

  nq_drops drops;
  nq_task_set done, repeated;
  nq_times times;       // of the tasks done, each taken once
  nq_times times_spent; // repeats included
  nq_experience on_cpu, on_gpu;
  uint64_t records_by_kernel[NQ_KERNELS];
  uint64_t damaged_lines, dropped_records;
  bool has_header; // an intact one

  // These cover the records of every shard, dropped ones included.
  bool has_records, has_other_machines;
  char first_machine[NQ_TEXT_SIZE];
  int64_t last_date;
} nq_journal;

// The first intact header, which says what plan to read the journal with. NQ_INCOMPLETE, without a
// note, if there is none.
nq_status nq_journal_find_header(nq_folders folders, const nq_options *options,
                                 nq_journal_header *header);

// Reads the plan's count, or its audits. It notes damaged lines, refuses the files of another
// count, and obeys the stop callback. The plan and the options must outlast the journal. Close it
// whatever the status.
nq_status nq_journal_read(nq_journal *journal, nq_journal_kind kind, nq_folders folders,
                          const nq_plan *plan, nq_shard shard, const nq_options *options);
void nq_journal_close(nq_journal *journal);

typedef struct {
  nq_journal_record record;
  const nq_journal_header *header; // of the record's run; all zeros if that was lost
  const nq_journal_line *line;
  int folder; // its place among the journal's
  bool is_dropped;
} nq_entry;

// When the record's task ended, in seconds since 1970. Zero if that is not known.
int64_t nq_entry_date(const nq_entry *entry);

typedef nq_status nq_entry_visitor(void *context, const nq_entry *entry);

// Reads the intact records again, of every shard, until `visit` answers anything but NQ_OK. It
// obeys the stop callback only in a long journal, so that a stopped audit can still name lines.
nq_status nq_journal_revisit(const nq_journal *journal, nq_entry_visitor *visit, void *context);

// The same, with the records of dropped runs too.
nq_status nq_journal_revisit_all(const nq_journal *journal, nq_entry_visitor *visit, void *context);

// Loads what is saved for each of these tasks; where its records differ, one of them. Free the
// counts whatever the status.
nq_status nq_journal_numerators(const nq_journal *journal, const nq_task_set *tasks,
                                nq_task_counts *counts);

// How many of the shard's tasks are not done.
uint64_t nq_journal_missing(const nq_journal *journal);
