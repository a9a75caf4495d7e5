// Groups tokens into records: a record is a line or, inside brackets, an innermost list. It may be
// a row of a grid, a list of columns or squares, or a pair; the reader decides which.
#pragma once

#include "formats/lines.h"
#include "formats/prose.h"
#include "nqueens.h"

#include <string.h>

enum { MOST_ITEMS = NQ_MAX_N * NQ_MAX_N + 1 };

// Each item has a mark: Q, x or X, s for a square's file and again for its rank, or one of these.
#define NUMBERS "01n"   // n is any other
#define GAPS "|,\t"     // nothing between two separators
#define EMPTIES "._-~0" // ~ is any mark but the one that the user named as the queen's

typedef struct {
  enum { RECORD_END, RECORD_ITEMS, RECORD_FEN, RECORD_PROSE } kind;
  line_kind line_kind;
  long line;
  char opening[44]; // of the line, for messages
  bool after_blank_line, has_label, has_bars;
  bool is_faint;    // only dashes, underscores or gaps: an empty row, or a rule or padding
  bool is_in_twos;  // "0,1 1,3 2,0" or {0: 1, 1: 3}
  bool begins_list; // the brackets around the last record's own have closed
  int depth;        // of the brackets around it
  token first;      // its text lasts until the next record is read
  int tokens, count;
  char marks[MOST_ITEMS + 1];
  int numbers[MOST_ITEMS];
} record;

typedef struct {
  line_source source;
  const char *queen; // the queen's mark if the user named one, and else NULL
  const char *rest;  // of the line
  int depth;         // of brackets
  long opened_at;    // the line of the outermost one
  long skipped;      // titles and figures, which the user must hear of
  record first_skipped, next;
  bool has_next;
} record_source;

// The next record, which stays the next until it is taken. After an error it is RECORD_END.
const record *peek_record(record_source *records);
static inline void take_record(record_source *records) { records->has_next = false; }

// Accounts for a record that is part of no board.
void skip_record(record_source *records, const record *record);

void add_item(record *record, int mark, int number);

#define TOO_LARGE "the board is larger than %d x %d", NQ_MAX_N, NQ_MAX_N

static inline bool is_one_of(char mark, const char *set) { return mark && strchr(set, mark); }
static inline bool has_marks(const record *record, const char *only) {
  return record->kind == RECORD_ITEMS && !record->marks[strspn(record->marks, only)];
}
static inline bool is_pair(const record *record) {
  return record->tokens == 2 && record->count <= 3 && strspn(record->marks, NUMBERS) == 2;
}
