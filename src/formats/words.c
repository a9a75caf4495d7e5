#include "formats/words.h"

bool word_has_only(const char *text, const char *marks) {
  return ends_word(text[strspn(text, marks)]);
}

int count_in_word(const char *text, char mark) {
  int count = 0;
  for (; !ends_word(*text); text++) count += *text == mark;
  return count;
}

int quoted_length(const char *text, int length) {
  length = NQ_MIN(length, LONGEST_QUOTE);
  while (length && continues_character(text[length])) length--;
  return length;
}

// No column or label has three digits, so longer numbers are refused here. That leaves "100" to be
// read as a row of a grid, and "120" as a list of columns.
int integer_length(const char *text, int *value) {
  int plain;
  const int length = is_digit(*text) ? read_two_digits(text, &plain) : 0;
  if (length && ends_word(text[length])) {
    *value = plain;
    return length;
  }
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
    *file = 26 * *file + lower_case(*at++) - 'a' + 1;
  *rank = *at == '0' ? 0 : read_digits(&at);
  return *file && *file < 100 && *rank && *rank < 100 && ends_word(*at) ? (int)(at - text) : 0;
}
