// What the files of a saved count add up to. They are streamed, never held, and never changed.
// Whatever makes them unusable ends the program with one line.
#pragma once

#include "journal/format.h"
#include "journal/lines.h"
#include "journal/shard.h"
#include "journal/task_set.h"

typedef struct {
  folders folders;
  shard shard; // records of other shards are passed over
  journal_header header;
  nq_plan plan; // for its tasks and their costs: it has no memory to count with

  task_set done, repeated;
  nq_u128 numerator;    // of the tasks done, each taken once
  double seconds;       // likewise
  double seconds_spent; // repeats included
  uint64_t records_by_kernel[NQ_KERNELS];
  uint64_t damaged_lines;
} journal;

// The first intact header. False if there is none.
bool journal_find_header(folders folders, journal_header *header);

// The header that a new journal would have. `engine` is NULL for the automatic choice.
journal_header journal_new_header(const nq_board *board, const char *engine);

// Reads the count that `header` names. It reports damaged lines, and refuses files of another.
void journal_read(journal *journal, folders folders, const journal_header *header, shard shard);
void journal_close(journal *journal);

// Reads the intact records again.
typedef void record_visitor(void *context, const journal_record *record, const journal_line *line);
void journal_revisit(const journal *journal, record_visitor *visit, void *context);

// Reports the tasks that were saved with two different counts, and returns them.
task_set journal_conflicts(const journal *journal);

// How many of the shard's tasks are not done.
uint64_t journal_missing(const journal *journal);
