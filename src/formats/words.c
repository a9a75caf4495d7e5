#include "formats/words.h"

int word_length(const char *text) {
  int length = 0;
  while (!ends_word(text[length])) length++;
  return length;
}

bool word_has(const char *text, const char *marks) {
  while (!ends_word(*text) && !is_one_of(*text, marks)) text++;
  return !ends_word(*text);
}

bool word_has_only(const char *text, const char *marks) {
  return ends_word(text[strspn(text, marks)]);
}

int count_in_word(const char *text, char mark) {
  int count = 0;
  for (; !ends_word(*text); text++) count += *text == mark;
  return count;
}

bool word_is(const char *text, const char *word) {
  return strncasecmp(text, word, strlen(word)) == 0 && ends_word(text[strlen(word)]);
}

int quoted_length(const char *text, int length) {
  length = NQ_MIN(length, LONGEST_QUOTE);
  while (length && continues_character(text[length])) length--;
  return length;
}

int read_digits(const char **text) {
  int number = 0;
  for (; is_digit(**text); ++*text) number = NQ_MIN(10 * number + **text - '0', 9999);
  return number;
}

// No number in a board has three digits, so that "100" is a row and "120" a list.
int integer_length(const char *text, int *value) {
  if (is_letter(*text)) {
    *value = word_is(text, "true") - word_is(text, "null") - word_is(text, "none");
    return *value || word_is(text, "false") ? word_length(text) : 0;
  }
  const char *const digits = text + (*text == '-'), *end = digits;
  double number = read_digits(&end) * (digits > text ? -1 : 1);
  if (end == digits || end > digits + 2) return 0;
  if (*end == '.' || (is_one_of(*end, "eE") && is_one_of(end[1], "+-")))
    number = strtod(text, (char **)&end);
  if (!ends_word(*end) || number > 99 || number < -99) return 0;
  *value = (int)number;
  return *value == number ? (int)(end - text) : 0;
}

int square_length(const char *text, int *file, int *rank) {
  const char *at = text + (is_one_of(*text, "Qq") && is_letter(text[1]));
  *file = 0;
  for (int letters = 0; letters < 2 && is_letter(*at); letters++)
    *file = 26 * *file + tolower((unsigned char)*at++) - 'a' + 1;
  *rank = *at == '0' ? 0 : read_digits(&at);
  return *file && *file < 100 && *rank && *rank < 100 && ends_word(*at) ? (int)(at - text) : 0;
}
