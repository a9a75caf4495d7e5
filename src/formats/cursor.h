// A place in a file. A parser that may have to go back works on a copy, so lines are held in
// memory until the reader forgets them.
#pragma once

#include "formats/line_source.h"
#include "formats/prose.h"

// A line that is neither blank nor a comment. Before the first and after the last is an empty one.
typedef struct line {
  struct line *previous, *next;
  long number;
  int gap;      // the blank lines before it
  long comment; // the number of the last comment since the line before, or 0
  const char *text;
} line;

typedef struct {
  line_source source;
  named_marks marks;
  line start, end;
  int held;
  bool is_cut_short; // the lines ended at an error
} board_text;

typedef struct {
  board_text *file;
  line *line;
  const char *text; // the rest of the line
  int depth;        // of the brackets that are open
} cursor;

void forget_lines(board_text *file, const line *kept); // those before it, or all if it is NULL

cursor open_text(board_text *file);
bool take_line(cursor *at); // moves to the start of the next; false at the end of the file
static inline bool begins_line(const cursor *at) {
  return !at->depth && at->text == at->line->text;
}

// The next character, after spaces and quotes. In brackets, tabs, bars and line breaks are spaces.
char peek_far(cursor *at);
static inline char peek(cursor *at) {
  const bool may_move = *at->text ? is_one_of(*at->text, " \t|" QUOTES) : at->depth;
  if (!may_move) return *at->text;
  return peek_far(at);
}

bool begins_string(cursor *at); // in brackets

// Each moves past what it takes, or else gives false and moves only as peek does.
static inline bool advance(cursor *at, int length) { // false if it is 0
  at->text += length;
  return length > 0;
}
NQ_ALWAYS_INLINE int take(cursor *at, const char *marks) {
  return is_one_of(peek(at), marks) ? *at->text++ : 0;
}
static inline int take_separators(cursor *at) { // gives how many
  int count = 0;
  while (take(at, SEPARATORS)) count++;
  return count;
}
static inline bool take_word(cursor *at, const char *word) {
  return peek(at) && word_is(at->text, word) && advance(at, (int)strlen(word));
}
bool take_integer(cursor *at, int *value); // in brackets it may have a wrapper: int64(3)
bool take_opening(cursor *at);             // with its wrapper: array( or array1d(1..8,
bool take_closing(cursor *at);

// True at the end of the brackets or else the line, but for separators.
static inline bool is_at_end(cursor at) {
  take_separators(&at);
  return at.depth ? is_one_of(*at.text, CLOSINGS) : !*at.text;
}
