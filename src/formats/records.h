// Groups tokens into records: a record is a line or, inside brackets, an innermost list. It may be
// a row of a grid, a list of columns or a list of squares; the reader decides which.
#pragma once

#include "formats/lines.h"
#include "formats/tokens.h"
#include "nqueens.h"

enum { MOST_ITEMS = 4 * NQ_MAX_N };

// The kinds of item. From BAR_GAP on, they are the ways to write an empty cell.
typedef enum {
  ITEM_SQUARE,
  ITEM_NUMBER, // other than 0
  ITEM_QUEEN,
  ITEM_BLOCK,
  ITEM_BAR_GAP, // nothing between two bars
  ITEM_COMMA_GAP,
  ITEM_TAB_GAP,
  ITEM_DASH,
  ITEM_UNDERSCORE,
  ITEM_DOT,
  ITEM_ZERO,
  ITEM_KINDS
} item_kind;

// Sets of kinds.
enum {
  NUMBERS = 1 << ITEM_NUMBER | 1 << ITEM_ZERO,
  GAPS = 1 << ITEM_BAR_GAP | 1 << ITEM_COMMA_GAP | 1 << ITEM_TAB_GAP,
  EMPTY_MARKS = 1 << ITEM_DASH | 1 << ITEM_UNDERSCORE | 1 << ITEM_DOT | 1 << ITEM_ZERO
};

typedef struct {
  item_kind kind;
  int number, file; // as in a token
} item;

typedef struct {
  enum { RECORD_END, RECORD_TITLE, RECORD_ITEMS, RECORD_FEN, RECORD_LETTING } kind;
  long line;
  bool after_blank_line, has_bars;
  int depth;   // of the brackets around it
  token first; // of a title, its first word; the text lasts until the next record is read
  int tokens;  // that made items
  int count;
  unsigned kinds; // the set of those in `items`
  item items[MOST_ITEMS];
} record;

typedef struct {
  line_source source;
  const char *rest; // of the line; NULL before the first
  int depth;        // of brackets
  long opened_at;   // the line of the outermost one
  bool has_next;
  record next;
} record_source;

// The next record, which stays the next until it is taken. After an error it is RECORD_END.
const record *peek_record(record_source *records);
void take_record(record_source *records);

// The next token, from a later line if need be. It is for the rest of a RECORD_LETTING.
token take_token(record_source *records);

bool refuse_token(record_source *records, token token);
bool refuse_large_board(line_source *source, long line);

// Of a number or a square.
item token_item(token token);

static inline bool is_one_of(item item, unsigned kinds) { return kinds >> item.kind & 1; }

// A record of nothing but dashes, underscores or separators: an empty row, or a rule or padding.
bool is_faint(const record *record);
