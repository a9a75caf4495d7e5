#include "formats/tokens.h"

#include "util/bits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CELLS "Qq1.0_-Xx"

enum { HUGE_NUMBER = 99999999 };

int take_number(const char **text) {
  int number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text)
    number = NQ_MIN(10 * number + **text - '0', HUGE_NUMBER);
  return number;
}

bool token_is(token token, const char *word) {
  return strlen(word) == (size_t)token.length && !strncasecmp(token.text, word, strlen(word));
}

int quoted_length(const char *text, int length) {
  for (length = NQ_MIN(length, 40); length && (text[length] & 0xc0) == 0x80;) length--;
  return length;
}

// A whole number may be written as a decimal: 3. or 3.0 or 3e+00.
static bool read_number(token *token) {
  const bool negative = *token->text == '-';
  const char *const digits = token->text + negative, *end = digits;
  token->number = take_number(&end) * (negative ? -1 : 1);
  const bool is_decimal = (*end == '.' && end[1] != '"') ||
                          ((*end == 'e' || *end == 'E') && (end[1] == '+' || end[1] == '-'));
  if (end == digits || end > digits + 2 || !is_decimal)
    return end > digits && end == token->text + token->length;
  char *decimal_end;
  const double value = strtod(token->text, &decimal_end);
  token->number = (int)NQ_MAX(-HUGE_NUMBER, NQ_MIN(value, HUGE_NUMBER));
  return decimal_end == token->text + token->length && token->number == value;
}

static bool read_square(token *token) {
  const char *at = token->text;
  if (tolower((unsigned char)*at) == 'q' && isalpha((unsigned char)at[1])) at++;
  token->file = -1;
  for (int letters = 0; letters < 2 && isalpha((unsigned char)*at); letters++)
    token->file = 26 * (token->file + 1) + tolower((unsigned char)*at++) - 'a';
  const char *const rank = at;
  token->number = take_number(&at);
  return token->file >= 0 && at > rank && at == token->text + token->length;
}

// A row such as ooQo is no word: a word joins two different letters besides Q and X, or a letter of
// another script. In UTF-8, symbols and emoji begin with c2, e2, or ef and up.
static bool is_word(token token) {
  int other = 0;
  for (int i = 0; i < token.length; i++) {
    const int letter = tolower((unsigned char)token.text[i]);
    if (letter > 0xc2 && letter < 0xef && letter != 0xe2) return true;
    if (letter == 'q' || letter == 'x') continue;
    if (other && isalpha(letter) && letter != other) return true;
    other = isalpha(letter) ? letter : 0;
  }
  return false;
}

// Some spellings are both a row of cells and something else. "-1", "10", "q1" and "x10" are far
// more often a number or a square than a row of a tiny board.
static token_kind classify(token *token) {
  const char *const text = token->text;
  const size_t length = (size_t)token->length;
  const bool cells = (length == 1 && *text == '.') || strspn(text, CELLS) == length;
  if (read_number(token) && (!cells || length <= 2 || memchr(text, '.', length)))
    return TOKEN_NUMBER;
  if (length > 1 && read_square(token) && (!cells || (length <= 3 && text[1] == '1')))
    return TOKEN_SQUARE;
  if (cells) return TOKEN_CELLS;
  if (memchr(text, '/', length) && strspn(text, "/23456789" CELLS "KRBNPkrbnp") == length)
    return TOKEN_FEN;
  token->number = token_is(*token, "true") ? 1 : token_is(*token, "false") ? 0 : -1;
  if (token->number >= 0 || token_is(*token, "null") || token_is(*token, "none"))
    return TOKEN_NUMBER;
  return is_word(*token) ? TOKEN_WORD : TOKEN_MARKS;
}

token next_token(const char **text) {
  enum { SPACE = TOKEN_MARKS + 1 };
  static const char delimiters[256] = {[','] = TOKEN_SEPARATOR, [';'] = TOKEN_SEPARATOR,
                                       ['|'] = TOKEN_SEPARATOR, ['\t'] = TOKEN_SEPARATOR,
                                       [':'] = TOKEN_COLON,     ['='] = TOKEN_COLON,
                                       ['['] = TOKEN_OPEN,      ['{'] = TOKEN_OPEN,
                                       ['('] = TOKEN_OPEN,      [']'] = TOKEN_CLOSE,
                                       ['}'] = TOKEN_CLOSE,     [')'] = TOKEN_CLOSE,
                                       [' '] = SPACE,           ['\f'] = SPACE,
                                       ['\v'] = SPACE,          ['"'] = SPACE,
                                       ['\''] = SPACE};
  const unsigned char *at = (const unsigned char *)*text;
  while (delimiters[*at] == SPACE) at++;
  token token = {.kind = (token_kind)delimiters[*at], .text = (const char *)at};
  while (at[token.length] && !delimiters[at[token.length]]) token.length++;
  if (token.length) token.kind = classify(&token);
  token.length += *at && !token.length;
  *text = token.text + token.length;
  return token;
}
