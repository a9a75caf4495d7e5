// The two kinds of line in a journal, as docs/journal.md describes them. Saved counts depend on
// every byte of this.
#pragma once

#include "core/plan.h"

#define JOURNAL_SUFFIX ".journal"

enum { JOURNAL_VERSION = 1, JOURNAL_LINE_SIZE = 640, JOURNAL_NAME_SIZE = 64 };

// Which count a file belongs to, and what wrote it.
typedef struct {
  nq_board board;
  char engine[JOURNAL_NAME_SIZE], scheme[JOURNAL_NAME_SIZE];
  uint64_t tasks, denominator;
  char program[JOURNAL_NAME_SIZE], kernel[JOURNAL_NAME_SIZE];
} journal_header;

// One finished task.
typedef struct {
  uint64_t task;
  nq_u128 numerator;
  uint64_t microseconds;
} journal_record;

journal_header header_for(const nq_plan *plan);

// The checksum of the words that say which count this is. Each record's checksum carries on from
// it, so a record cannot pass for one of another count.
uint32_t header_seed(const journal_header *header);

// These write a whole line, with its newline.
void format_header(char line[JOURNAL_LINE_SIZE], const journal_header *header);
void format_record(char line[JOURNAL_LINE_SIZE], const journal_record *record, uint32_t seed);

// These take a line without its newline, and are false unless it is intact.
bool parse_header(const char *line, journal_header *header);
bool parse_record(const char *line, uint32_t seed, journal_record *record);

// The format version that a header claims, intact or not; 0 for any other line.
unsigned claimed_version(const char *line);
