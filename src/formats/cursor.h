// A cursor is a place in a file. A parser that may have to go back works on a copy of the cursor,
// so the file's lines are held in memory until the reader forgets them.
#pragma once

#include "formats/line_source.h"
#include "formats/prose.h"

// A line that is neither blank nor a comment. The list of lines has an empty line at each end.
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
  int held;          // how many lines are in memory
  bool is_cut_short; // the lines ended at an error
} board_text;

typedef struct {
  board_text *file;
  line *line;
  const char *text; // the rest of the line
  int depth;        // of the brackets that are open
} cursor;

// Frees the lines before `kept`, except the nearest, which parsers look back at. With NULL, it
// frees them all.
void forget_lines(board_text *file, const line *kept);

cursor open_text(board_text *file);
bool take_line(cursor *at); // moves to the start of the next line; false at the end of the file
static inline bool begins_line(const cursor *at) {
  return !at->depth && at->text == at->line->text;
}

// Both move past spaces and quotes, and return the next character without taking it. Inside
// brackets, they also move past tabs, bars and line breaks. peek_far is the slow path of peek.
char peek_far(cursor *at);
static inline char peek(cursor *at) {
  const bool may_move = *at->text ? is_one_of(*at->text, " \t|" QUOTES) : at->depth;
  if (!may_move) return *at->text;
  return peek_far(at);
}

bool begins_string(cursor *at); // true inside brackets, if the next character follows a quote

// Each function below moves past what it takes. If that is not there, the function returns false or
// 0, and moves only as far as peek does.
static inline bool advance(cursor *at, int length) { // false if the length is 0
  at->text += length;
  return length > 0;
}
NQ_INLINE int take(cursor *at, const char *marks) {
  return is_one_of(peek(at), marks) ? *at->text++ : 0;
}
static inline int take_separators(cursor *at) { // returns how many it took
  int count = 0;
  while (take(at, SEPARATORS)) count++;
  return count;
}
static inline bool take_word(cursor *at, const char *word) {
  return peek(at) && word_is(at->text, word) && advance(at, (int)strlen(word));
}
// Inside brackets, the integer may be wrapped in a call, as in int64(3).
bool take_integer(cursor *at, int *value);
// Takes an opening bracket and any wrapper, which is a call such as "array(" or "array1d(1..8,".
bool take_opening(cursor *at);
bool take_closing(cursor *at);

// True if only separators remain before the closing bracket or, outside brackets, the line's end.
static inline bool is_at_end(cursor at) {
  take_separators(&at);
  return at.depth ? is_one_of(*at.text, CLOSINGS) : !*at.text;
}
