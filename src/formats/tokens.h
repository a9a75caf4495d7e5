// The one tokenizer, for every way of writing a board. Letter case never matters.
#pragma once

#include <stdbool.h>

typedef enum {
  TOKEN_END,       // of the line
  TOKEN_SEPARATOR, // , ; | or a tab
  TOKEN_COLON,     // : or =
  TOKEN_OPEN,      // [ { (
  TOKEN_CLOSE,
  TOKEN_NUMBER, // 12, -1, 3.0, true or null
  TOKEN_SQUARE, // b4 or Qb4
  TOKEN_CELLS,  // ..Q. or 0010
  TOKEN_FEN,    // 1Q2/3Q/Q3/2Q1
  TOKEN_WORD,
  TOKEN_MARKS // anything else: d5. or ooQo or 4x4
} token_kind;

typedef struct {
  token_kind kind;
  const char *text;
  int length;
  int number; // or a square's rank, from 1; it saturates far above any board's size
  int file;   // a square's, from 0
} token;

// Takes the next token from the text. Spaces and quotes only part tokens.
token next_token(const char **text);

bool token_is(token token, const char *word);

// Takes a run of digits from the text.
int take_number(const char **text);

// How much of a text a message has room for, in whole characters.
int quoted_length(const char *text, int length);
#define TOKEN_TEXT(token) quoted_length((token).text, (token).length), (token).text // for "%.*s"
