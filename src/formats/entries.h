// Parses a list of numbers, squares or pairs. It is written either across a line or vertically.
//
//   list = entry {[separator] entry} | entry {line break, [label] entry}
//   pair = [wrapper] "(" number [","] number ")" | number [separator] number
#pragma once

#include "formats/cursor.h"

enum { ACROSS = -1 };

typedef enum { COLUMNS, SQUARES, PAIRS } list_kind;

typedef struct list {
  list_kind kind;
  // `blank` is the place, from 1, of the first entry that is missing between separators, or 0.
  int count, blank;
  int spacing;      // the blank lines between the entries of a vertical list, or else ACROSS
  long comment;     // the number of a line with a comment between two entries, or 0
  bool is_labelled; // the first entry has a label, so the others may have labels too
  int joint;        // what joins a pair's numbers: a separator, 0 for a space, or '(' for brackets
  int least, most;
  signed char entries[32 * 32][2]; // a square has its rank and its file, from 1
} list;

// Makes the list empty. This is quicker than an initializer, which would clear all of `entries`.
void start_list(list *list, list_kind kind, bool is_labelled);

// The list must come from start_list, or be zeroed and have its kind set.
bool add_entry(list *list, int first, int second);
bool take_list(cursor *at, list *list);

// True if changing one character would make the line an entry with no number above `most`.
bool is_nearly_entry(const char *line, const list *list, int most);
