// The cells, numbers and squares of one record, built up from its tokens.
#pragma once

#include "formats/prose.h"

enum { MOST_ITEMS = 1100 }; // for 32 x 32 on one line

#define NUMBER_MARKS "01n"

typedef struct {
  enum {
    RECORD_END,
    RECORD_RULE,
    RECORD_TITLE,
    RECORD_FEN,
    RECORD_FAINT, // only dashes, underscores or blanks: an empty row, or else a rule
    RECORD_SQUARES,
    RECORD_NUMBERS,
    RECORD_CELLS
  } kind;
  long line;
  int gap, depth;  // the blank lines before it, and the brackets around it
  bool is_sibling; // it shares its outer brackets, or else its line, with the list before
  label_kind label;
  char opening[44]; // the start of its line or its key, if it is the first record there

  int tokens, value; // the first token's
  int width, count;  // of marks, and of numbers
  int commas[2];     // or colons: those between pairs of tokens, and those within them
  char parting;      // what came since the last token: a separator, or else a space
  bool has_bars, is_json;
  bool is_digits; // it is one run of digits, such as 2413, and has a number for each

  // The text of a FEN, or a mark for each item: 0, 1 or n for a number, s for a square, one of
  // Q x X . - _ for a cell, # for a named block, a space for a blank, and | for one outside bars.
  char marks[MOST_ITEMS + 1];
  short numbers[MOST_ITEMS]; // a square's is 64 * rank + file
} record;

void clear_items(record *record);
void add_separator(record *record, char separator);
bool add_token(record *record, token token, named_marks marks); // false if no board has it
void add_plain_cells(record *record, const char **text);
void finish_items(record *record, const char *text, named_marks marks);
