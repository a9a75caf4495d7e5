// The two kinds of line in a journal, headers and records, as docs/journal.md describes them.
// People's saved counts depend on every byte of this format.
#pragma once

#include "core/run/plan.h"
#include "core/system/provenance.h"

#define NQ_JOURNAL_SUFFIX ".journal"
#define NQ_AUDIT_SUFFIX ".audit"
#define NQ_DROPPED_SUFFIX ".dropped"
#define NQ_DISPUTED_STEM "disputed" // of the audit files that are left beside a count

// An audit's journal has the same form as a count's, but its checksums differ, so a line of one is
// never accepted in the other.
typedef enum { NQ_OF_COUNT, NQ_OF_AUDIT } nq_journal_kind;

static inline const char *nq_suffix_of(nq_journal_kind kind) {
  return kind == NQ_OF_AUDIT ? NQ_AUDIT_SUFFIX : NQ_JOURNAL_SUFFIX;
}

// Version 3 adds a GPU's name and time. A run on the CPU has neither, and so still writes version
// 2, which earlier releases can read.
enum { NQ_CPU_JOURNAL_VERSION = 2, NQ_JOURNAL_VERSION = 3 };

enum { NQ_JOURNAL_LINE_SIZE = 4096, NQ_JOURNAL_NAME_SIZE = 64, NQ_MOST_DROPS_SEEN = 32 };

// How an audit chose the tasks of a run, from the widest choice to the narrowest.
typedef enum {
  NQ_SAMPLE_UNSTATED, // before release 1.2.0
  NQ_SAMPLE_RANDOM,   // from all the tasks of a finished count or shard
  NQ_SAMPLE_EARLY,    // from those of an unfinished one
  NQ_SAMPLE_TARGETED  // by machine, or because they were disputed
} nq_sample_kind;

// Which count a file belongs to, and what wrote it.
typedef struct {
  nq_journal_kind kind;
  unsigned version;
  nq_board board;
  char engine[NQ_JOURNAL_NAME_SIZE], scheme[NQ_JOURNAL_NAME_SIZE];
  uint64_t tasks, denominator;
  char program[NQ_JOURNAL_NAME_SIZE], kernel[NQ_JOURNAL_NAME_SIZE];

  // Version 1 has none of these, and leaves them zero.
  uint32_t run;  // random and not zero; each of the file's records repeats it
  int64_t began; // in seconds since 1970
  nq_provenance provenance;
  char gpu[NQ_TEXT_SIZE]; // empty before version 3

  // A drop of a whole machine has a random number. These are zero where there is none.
  uint32_t drop;                      // set only in the copies that such a drop writes
  uint32_t after[NQ_MOST_DROPS_SEEN]; // the drops of its machine that the run saw at its start

  // An audit has these too.
  uint64_t seed;
  char route[NQ_TEXT_SIZE];
  nq_sample_kind sample;
  uint32_t shards; // the run drew from some of this many shards; 1 for the whole count
} nq_journal_header;

// Stands for the numerator of a recount that failed the engine's own checks. No true numerator is
// as large.
#define NQ_FAILED_RECOUNT ((nq_u128)1 << 127)

// One finished task.
typedef struct {
  nq_u128 numerator;
  uint64_t microseconds;     // of CPU time; in version 1, of the wall clock
  uint64_t gpu_microseconds; // zero before version 3
  uint32_t task;
  uint32_t ended; // in seconds since its run began
  uint32_t run;   // zero in version 1
  unsigned version;
} nq_journal_record;

// A header with the fields that the plan decides, and zeros in the rest.
nq_journal_header nq_header_for(const nq_plan *plan, nq_journal_kind kind);

// The record of a task that the header's run has just finished.
nq_journal_record nq_record_for(const nq_journal_header *header, uint64_t task, nq_u128 numerator,
                                nq_times times);

static inline nq_times nq_times_of(const nq_journal_record *record) {
  return (nq_times){(double)record->microseconds / 1e6, (double)record->gpu_microseconds / 1e6};
}

// The checksum of the words that say which count this is. Each record's checksum carries on from
// it, so a record cannot pass for one of another count.
typedef struct {
  nq_journal_kind kind;
  uint32_t of_version[NQ_JOURNAL_VERSION + 1];
} nq_seeds;

nq_seeds nq_header_seeds(const nq_journal_header *header);

// These write a whole line, with its newline.
void nq_format_header(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header);
void nq_format_record(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_record *record,
                      nq_seeds seeds);

// These take a line without its newline, and are false unless it is intact.
bool nq_parse_header(const char *line, nq_journal_header *header);
bool nq_parse_record(const char *line, nq_seeds seeds, nq_journal_record *record);

// The format version that a header claims, intact or not; 0 for any other line.
unsigned nq_claimed_version(const char *line);
