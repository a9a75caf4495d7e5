// A file as records. A record is a line, an innermost list, or a row in quotes:
//
//   line = comment | rule | [label] (items | fen | {list}) | title
//   list = [name] "[" (items | {[key ":"] (list | fen | row in quotes) | key ":" setting}) "]"
//
// Anything else is refused. A list may have any kind of brackets, and span lines.
#pragma once

#include "formats/line_source.h"
#include "formats/prose.h"

enum { MOST_ITEMS = 1100, LOOKAHEAD = 255 }; // for 32 x 32 on a line, and for two ruled grids

#define NUMBERS "01n"

typedef struct record {
  enum { RECORD_END, RECORD_RULE, RECORD_TITLE, RECORD_FEN, RECORD_ITEMS } kind;
  long line;
  int gap, depth;  // the blank lines before it, and the brackets around it
  bool is_sibling; // it shares its outer brackets, or else its line, with the list before
  bool is_in_twos; // as "0,1 1,3" and "0: 1, 1: 3" are
  bool is_digits;  // it is one run of digits, such as 2413, and has an item for each
  bool has_bars, has_key, is_json;
  label_kind label;
  char opening[44];         // the start of its line or its key, if it is the first record there
  int tokens, value, count; // the value is the first token's, and the count is of items

  // The text of a FEN, or a mark for each item: 0, 1 or n for a number, s for a square, one of
  // Q x X . - _ for a cell, # for a named block, a space for a blank, and | for one outside bars.
  char marks[MOST_ITEMS + 1];
  short numbers[MOST_ITEMS]; // a square's is 64 * rank + file
} record;

// Start from zero.
typedef struct {
  line_source source;
  named_marks marks;
  const char *rest; // of the line, or NULL
  int depth;        // of the brackets that are open there
  long opened_at;   // the line of the outermost
  bool after_list;
  size_t taken, made;
  record ring[LOOKAHEAD + 1];
} record_source;

// The record `ahead` of the next one, where -1 is the last one taken. After an error, it is the
// end.
const record *peek(record_source *records, int ahead);

// As peek, but gives the end rather than wait for a writer who may be waiting for an answer.
const record *glance(record_source *records, int ahead);

static inline bool has_marks(const record *record, const char *only) {
  return record->kind == RECORD_ITEMS && has_only(record->marks, only);
}
