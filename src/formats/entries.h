// The grammar of a list of numbers, squares or pairs.
//
//   list = entry {[separator] entry} | entry {line break, [label] entry}
//   pair = [wrapper] "(" number [","] number ")" | number [separator] number
#pragma once

#include "formats/cursor.h"

enum { ACROSS = -1 };

typedef enum { COLUMNS, SQUARES, PAIRS } list_kind;

typedef struct list {
  list_kind kind;
  int count, blank; // of entries; and the first that is missing between separators, from 1
  int spacing;      // the blank lines between the entries, or ACROSS
  long comment;     // the number of a line with a comment between two entries, or 0
  bool is_labelled; // its first entry is, and so the others may be
  int joint;        // within each pair: a separator or nothing, or else the bracket (
  int least, most;
  signed char entries[32 * 32][2]; // a square has its rank and its file, from 1
} list;

// Makes it empty. Unlike an initializer, this takes no time to clear the room for entries.
void start_list(list *list, list_kind kind, bool is_labelled);

// Both add to a list that has been started, or that starts from zero with its kind set.
bool add_entry(list *list, int first, int second);
bool take_list(cursor *at, list *list);

// True if changing one character would make the line an entry with no number above `most`.
bool is_nearly_entry(const char *line, const list *list, int most);
