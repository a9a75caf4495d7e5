// The one tokenizer, for every way of writing a board. Letter case never matters.
#pragma once

#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
  enum {
    TOKEN_END,       // of the line
    TOKEN_SEPARATOR, // , ; | or a tab
    TOKEN_OPEN,      // [ { (
    TOKEN_CLOSE,     // ] } )
    TOKEN_COLON,     // : or =
    TOKEN_NUMBER,    // 12, -1, 3.0, true or null
    TOKEN_SQUARE,    // b4 or Qb4
    TOKEN_CELLS,     // ..Q. or 0010
    TOKEN_FEN,       // 1Q2/3Q/Q3/2Q1
    TOKEN_WORD,      // queens, N or 8x8
    TOKEN_MARKS      // anything else: d5. or ooQo or 1.5
  } kind;
  const char *text;
  int length;
  int number, file; // a square's rank is its number; both stop growing far above any board's size
} token;

// Each takes what it returns from the text. Spaces and quotes only part tokens.
token next_token(const char **text);
int take_number(const char **text);

bool token_is(token token, const char *word);
bool token_has(token token, const char *marks);

// How much of a text a message has room for, in whole characters.
int quoted_length(const char *text, int length);
#define TOKEN_TEXT(token) quoted_length((token).text, (token).length), (token).text // for "%.*s"

static inline bool is_one_of(int mark, const char *marks) { return mark && strchr(marks, mark); }
static inline bool has_only(const char *text, const char *set) { return !text[strspn(text, set)]; }
