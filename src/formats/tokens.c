#include "formats/tokens.h"

#include "util/bits.h"

#include <ctype.h>
#include <stdlib.h>

#define CELLS "Qq1.0_-Xx"

enum { HUGE_NUMBER = 9999 };

int take_number(const char **text) {
  int number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text)
    number = NQ_MIN(10 * number + **text - '0', HUGE_NUMBER);
  return number;
}

bool token_is(token token, const char *word) {
  return word && !strncasecmp(token.text, word, (size_t)token.length) && !word[token.length];
}

bool token_has(token token, const char *marks) {
  return strcspn(token.text, marks) < (size_t)token.length;
}

int quoted_length(const char *text, int length) {
  for (length = NQ_MIN(length, 40); length && (text[length] & 0xc0) == 0x80;) length--;
  return length;
}

// A whole number may be written as a decimal: 3. or 3.0 or 3e+00.
static bool read_number(token *token) {
  const char *const digits = token->text + (*token->text == '-'), *end = digits;
  token->number = take_number(&end) * (digits > token->text ? -1 : 1);
  if (end == digits || end == token->text + token->length) return end > digits;
  if (end > digits + 2 || (*end == '.' ? end[1] == '"' : !is_one_of(end[1], "+-"))) return false;
  char *decimal_end;
  const double value = strtod(token->text, &decimal_end);
  token->number = (int)NQ_MAX(-HUGE_NUMBER, NQ_MIN(value, HUGE_NUMBER));
  return decimal_end == token->text + token->length && token->number == value;
}

static bool read_square(token *token) {
  const char *at = token->text;
  at += is_one_of(*at, "Qq") && isalpha((unsigned char)at[1]);
  token->file = -1;
  for (int letters = 0; letters < 2 && isalpha((unsigned char)*at); letters++)
    token->file = 26 * (token->file + 1) + tolower((unsigned char)*at++) - 'a';
  const bool has_rank = is_one_of(*at, "123456789");
  token->number = take_number(&at);
  return token->file >= 0 && has_rank && at == token->text + token->length;
}

// Stretches the token over "8x8" or "8 x 8".
static bool read_dimensions(token *token) {
  const char *at = token->text;
  const int rows = take_number(&at);
  const size_t times = !strncasecmp(at, " x ", 3) ? 3 : is_one_of(*at, "xX");
  if (rows < 4 || rows > 99 || !times) return false;
  at += times;
  if (take_number(&at) != rows || at < token->text + token->length) return false;
  return (token->length = (int)(at - token->text));
}

// Digits with a slash or two are a fraction or a date, unless they are a tiny empty board.
static bool is_fen(token token) {
  int slashes = 0;
  for (int i = 0; i < token.length; i++) slashes += token.text[i] == '/';
  return slashes && strspn(token.text, "/KRBNPkrbnp" DIGITS CELLS) == (size_t)token.length &&
         (slashes > 2 || token_has(token, "QqXx") || token_is(token, "2/2") ||
          token_is(token, "3/3/3"));
}

// A row such as ooQo is no word: a word joins two different letters besides Q and X, or has a
// letter of another script. In UTF-8, symbols and emoji begin with c2, e2, or ef and up.
static bool is_word(token token) {
  for (int i = 0, last = 0; i < token.length; i++) {
    const int letter = tolower((unsigned char)token.text[i]);
    if (letter == 'q' || letter == 'x') continue;
    if (letter > 0xc2 && letter < 0xef && letter != 0xe2) return true;
    if (isalpha(last) && isalpha(letter) && letter != last) return !token_is(token, "nan");
    last = letter;
  }
  return token_is(token, "n");
}

// "-1", "10", "q1" and "x10" are far more often a number or a square than a row of a tiny board.
static int classify(token *token) {
  const int length = token->length;

  if (read_dimensions(token)) return TOKEN_WORD;
  const bool cells = strspn(token->text, CELLS) == (size_t)length;
  if (read_number(token) && (!cells || length <= 2 || token_has(*token, "."))) return TOKEN_NUMBER;
  if (read_square(token) && (!cells || (token->file < 32 && token->number < 32)))
    return TOKEN_SQUARE;
  if (cells) return TOKEN_CELLS;
  if (is_fen(*token)) return TOKEN_FEN;
  token->number = token_is(*token, "true") ? 1 : token_is(*token, "false") ? 0 : -1;
  if (token->number >= 0 || token_is(*token, "null") || token_is(*token, "none"))
    return TOKEN_NUMBER;
  return is_word(*token) ? TOKEN_WORD : TOKEN_MARKS;
}

token next_token(const char **text) {
  static const char *const punctuation[] = {"", ",;|\t", "[{(", "]})", ":="}; // by kind
  const char *const at = *text + strspn(*text, " \"'\f\v");
  token token = {.text = at, .length = (int)strcspn(at, " \"'\f\v,;|\t[{(]}):=")};
  if (token.length) token.kind = classify(&token);
  while (*at && !token.length && token.kind < TOKEN_COLON)
    token.length = is_one_of(*at, punctuation[++token.kind]);
  *text = at + token.length;
  return token;
}
