#include "formats/tokens.h"

#include "util/bits.h"

#include <ctype.h>
#include <string.h>

#define SPACES " \f\v\"':="
#define SEPARATORS ",;|\t"
#define OPENERS "[{("
#define CLOSERS "]})"
#define DIGITS "0123456789"
#define CELLS "Qq1.0_-Xx"

int take_number(const char **text) {
  enum { HUGE = 99999999 };
  int number = 0;
  for (; isdigit((unsigned char)**text); ++*text) number = NQ_MIN(10 * number + **text - '0', HUGE);
  return number;
}

bool token_is(token token, const char *word) {
  return strlen(word) == (size_t)token.length && !strncasecmp(token.text, word, strlen(word));
}

static bool consists_of(token token, const char *set) {
  return strspn(token.text, set) == (size_t)token.length;
}

static bool read_number(token *token) {
  const bool negative = *token->text == '-';
  const char *const digits = token->text + negative, *end = digits;
  token->number = take_number(&end) * (negative ? -1 : 1);
  return end > digits && end == token->text + token->length;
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

// Some spellings are both a row of cells and something else. "-1", "10", "q1" and "x10" are far
// more often a number or a square than a row of a tiny board.
static token_kind classify(token *token) {
  const bool cells = consists_of(*token, CELLS);
  if (read_number(token) && (!cells || token->length <= 2)) return TOKEN_NUMBER;
  if (read_square(token) && (!cells || (token->length <= 3 && token->text[1] == '1')))
    return TOKEN_SQUARE;
  if (cells) return TOKEN_CELLS;
  if (consists_of(*token, "+*-_")) return TOKEN_RULE;
  if (token_is(*token, "null")) {
    token->number = -1;
    return TOKEN_NUMBER;
  }
  if (memchr(token->text, '/', (size_t)token->length) &&
      consists_of(*token, "/" DIGITS CELLS "KRBNPkrbnp"))
    return TOKEN_FEN;
  int marks = 0;
  for (int i = 0; i < token->length; i++) marks += strchr(CELLS, token->text[i]) != NULL;
  return 2 * marks > token->length ? TOKEN_TYPO : TOKEN_WORD;
}

token next_token(const char **text) {
  *text += strspn(*text, SPACES);
  token token = {.text = *text, .length = (int)strcspn(*text, SPACES SEPARATORS OPENERS CLOSERS)};
  if (token.length) {
    token.kind = classify(&token);
  } else if (**text) {
    token.length = 1;
    token.kind = strchr(OPENERS, **text)   ? TOKEN_OPEN
                 : strchr(CLOSERS, **text) ? TOKEN_CLOSE
                                           : TOKEN_SEPARATOR;
  }
  *text += token.length;
  return token;
}
