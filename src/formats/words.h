// Recognises the characters and words that boards are written with. The case of letters never
// matters.
#pragma once

#include "util/bits.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS ",;|\t"
#define OPENINGS "[{("
#define CLOSINGS "]})"
#define QUOTES "\"'"

// Like strchr, but with no call: the compiler turns a constant set of ASCII characters into two bit
// masks.
NQ_INLINE bool is_one_of(int mark, const char *set) {
  uint64_t low = 0, high = 0;
  const size_t length = strlen(set);
#ifndef __clang__ // clang unrolls this unasked, and the pragma would make it do so too late
#pragma GCC unroll 20
#endif
  for (size_t i = 0; i < length; i++) {
    low |= (uint64_t)(set[i] < 64) << set[i] % 64;
    high |= (uint64_t)(set[i] >= 64) << set[i] % 64;
  }
  return (unsigned)mark < 64 ? low >> mark & 1 : (unsigned)mark < 128 && high >> (mark - 64) & 1;
}

// Like strspn. The spans are usually so short that a call would cost more than the loop.
NQ_INLINE int span_of(const char *text, const char *set) {
  int length = 0;
  while (is_one_of(text[length], set)) length++;
  return length;
}

NQ_INLINE bool has_only(const char *text, const char *set) { return !text[span_of(text, set)]; }
static inline bool is_digit(char mark) { return mark >= '0' && mark <= '9'; }
static inline int lower_case(char letter) { return letter | ('a' - 'A'); }
static inline bool is_letter(char mark) {
  return lower_case(mark) >= 'a' && lower_case(mark) <= 'z';
}
static inline bool continues_character(char byte) { return (byte & 0xc0) == 0x80; } // in UTF-8

static inline bool ends_word(char mark) {
  return !mark || is_one_of(mark, " :=" QUOTES SEPARATORS OPENINGS CLOSINGS);
}

static inline int word_length(const char *text) {
  int length = 0;
  while (!ends_word(text[length])) length++;
  return length;
}

NQ_INLINE bool word_has(const char *text, const char *marks) {
  while (!ends_word(*text) && !is_one_of(*text, marks)) text++;
  return !ends_word(*text);
}

bool word_has_only(const char *text, const char *marks);
int count_in_word(const char *text, char mark);

// Most words differ in their first letters, so comparing those first usually saves the call.
static inline bool word_is(const char *text, const char *word) {
  return lower_case(*text) == lower_case(*word) && strncasecmp(text, word, strlen(word)) == 0 &&
         ends_word(text[strlen(word)]);
}

// How much of a text a message has room for, in whole characters.
enum { LONGEST_QUOTE = 40 };
int quoted_length(const char *text, int length);
#define QUOTED(text, length) quoted_length(text, length), (text) // for "%.*s"

// Moves past the digits, and returns their value. The value is capped at 9999, so it cannot
// overflow.
static inline int read_digits(const char **text) {
  int number = 0;
  const char *at = *text;
  for (; is_digit(*at); at++) number = NQ_MIN(10 * number + *at - '0', 9999);
  *text = at;
  return number;
}

// Reads one digit, or two if a second follows, and returns how many it read. It has no branch,
// because a branch would be mispredicted several times in each solution.
static inline int read_two_digits(const char *text, int *value) {
  const int has_two = is_digit(text[1]), first = *text - '0';
  *value = first + has_two * (9 * first + text[1] - '0');
  return 1 + has_two;
}

// Each returns the length of the word if it is an integer, or a square, and otherwise 0.
int integer_length(const char *text, int *value);          // 12, -1, 3.0, 3e+00, true or null
int square_length(const char *text, int *file, int *rank); // b4 or Qb4; a1 is file 1, rank 1
