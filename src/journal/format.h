// The two kinds of line in a journal, as docs/journal.md describes them. Saved counts depend on
// every byte of this.
#pragma once

#include "core/plan.h"

#define NQ_JOURNAL_SUFFIX ".journal"

enum { NQ_JOURNAL_VERSION = 1, NQ_JOURNAL_LINE_SIZE = 640, NQ_JOURNAL_NAME_SIZE = 64 };

// Which count a file belongs to, and what wrote it.
typedef struct {
  nq_board board;
  char engine[NQ_JOURNAL_NAME_SIZE], scheme[NQ_JOURNAL_NAME_SIZE];
  uint64_t tasks, denominator;
  char program[NQ_JOURNAL_NAME_SIZE], kernel[NQ_JOURNAL_NAME_SIZE];
} nq_journal_header;

// One finished task.
typedef struct {
  uint64_t task;
  nq_u128 numerator;
  uint64_t microseconds;
} nq_journal_record;

nq_journal_header nq_header_for(const nq_plan *plan);

// The checksum of the words that say which count this is. Each record's checksum carries on from
// it, so a record cannot pass for one of another count.
uint32_t nq_header_seed(const nq_journal_header *header);

// These write a whole line, with its newline.
void nq_format_header(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header);
void nq_format_record(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_record *record,
                      uint32_t seed);

// These take a line without its newline, and are false unless it is intact.
bool nq_parse_header(const char *line, nq_journal_header *header);
bool nq_parse_record(const char *line, uint32_t seed, nq_journal_record *record);

// The format version that a header claims, intact or not; 0 for any other line.
unsigned nq_claimed_version(const char *line);
