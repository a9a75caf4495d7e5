#include "formats/words.h"

#include "util/bits.h"

#include <ctype.h>
#include <stdlib.h>

int word_length(const char *text) {
  return (int)strcspn(text, " :=" QUOTES SEPARATORS OPENINGS CLOSINGS);
}

bool word_is(const char *text, const char *word) {
  return strncasecmp(text, word, strlen(word)) == 0 && !word_length(text + strlen(word));
}

int quoted_length(const char *text, int length) {
  for (length = NQ_MIN(length, LONGEST_QUOTE); length && (text[length] & 0xc0) == 0x80;) length--;
  return length;
}

int read_digits(const char **text) {
  int number = 0;
  for (; isdigit((unsigned char)**text); ++*text) number = NQ_MIN(10 * number + **text - '0', 9999);
  return number;
}

// No number in a board has three digits, so that "100" is a row and "120" a list.
bool read_integer(const char **text, int *value) {
  static const char *const names[] = {"null", "none", "false", "true"};
  const char *const digits = *text + (**text == '-'), *end = digits;
  double number = read_digits(&end) * (digits > *text ? -1 : 1);
  if (end > digits + 2) return false;
  if (end > digits && (*end == '.' || (is_one_of(*end, "eE") && is_one_of(end[1], "+-"))))
    number = strtod(*text, (char **)&end);
  for (int i = 0; i < (int)NQ_LENGTH(names) && end == *text && isalpha((unsigned char)*end); i++)
    if (word_is(end, names[i])) end += strlen(names[i]), number = NQ_MAX(i - 2, -1);
  if (end == digits || word_length(end) || number > 99 || number < -99) return false;
  return (*value = (int)number) == number && (*text = end);
}

bool read_square(const char **text, int *file, int *rank) {
  const char *at = *text + (is_one_of(**text, "Qq") && isalpha((unsigned char)(*text)[1]));
  *file = 0;
  for (int letters = 0; letters < 2 && isalpha((unsigned char)*at); letters++)
    *file = 26 * *file + tolower((unsigned char)*at++) - 'a' + 1;
  return *file && *at != '0' && (*rank = read_digits(&at)) && *rank < 100 && *file < 100 &&
         !word_length(at) && (*text = at);
}
