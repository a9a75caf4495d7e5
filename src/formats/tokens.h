// The one tokenizer, for every way of writing a board. Letter case never matters.
#pragma once

#include <stdbool.h>

typedef enum {
  TOKEN_END,       // of the line
  TOKEN_SEPARATOR, // , ; | or a tab
  TOKEN_OPEN,      // [ { (
  TOKEN_CLOSE,
  TOKEN_RULE,   // part of a frame: + and *, and dashes among them
  TOKEN_NUMBER, // 12, -1 or null, which is -1
  TOKEN_SQUARE, // b4 or Qb4
  TOKEN_CELLS,  // ..Q. or 0010
  TOKEN_FEN,    // 1Q2/3Q/Q3/2Q1
  TOKEN_WORD,
  TOKEN_TYPO // mostly cells, but not all
} token_kind;

typedef struct {
  token_kind kind;
  const char *text;
  int length;
  int number; // or a square's rank, from 1; it saturates far above any board's size
  int file;   // a square's, from 0
} token;

// Takes the next token from the text. Spaces, quotes, colons and =  only part tokens.
token next_token(const char **text);

bool token_is(token token, const char *word);

// For "%.*s" in an error.
#define TOKEN_TEXT(token) ((token).length < 40 ? (token).length : 40), (token).text

// Takes a run of digits from the text.
int take_number(const char **text);
