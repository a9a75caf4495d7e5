// The words of which boards are written. Letter case never matters.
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

// For a constant set, this compiles to a few comparisons; strchr is a call.
static inline bool is_one_of(int mark, const char *set) {
  for (size_t i = 0; i < strlen(set); i++)
    if (set[i] == mark) return true;
  return false;
}

static inline bool has_only(const char *text, const char *set) { return !text[strspn(text, set)]; }
static inline bool is_digit(char mark) { return mark >= '0' && mark <= '9'; }
static inline bool is_letter(char mark) { return isalpha((unsigned char)mark); }
static inline bool continues_character(char byte) { return (byte & 0xc0) == 0x80; } // in UTF-8

static inline bool ends_word(char mark) {
  return !mark || is_one_of(mark, " :=" QUOTES SEPARATORS OPENINGS CLOSINGS);
}

int word_length(const char *text);
bool word_has(const char *text, const char *marks);
bool word_has_only(const char *text, const char *marks);
int count_in_word(const char *text, char mark);
bool word_is(const char *text, const char *word);

// How much of a text a message has room for, in whole characters.
enum { LONGEST_QUOTE = 40 };
int quoted_length(const char *text, int length);
#define QUOTED(text, length) quoted_length(text, length), (text) // for "%.*s"

int read_digits(const char **text); // moves past them; the number stops growing far above any board

// Each gives the length of the word if it is one of these, and otherwise 0.
int integer_length(const char *text, int *value);          // 12, -1, 3.0, 3e+00, true or null
int square_length(const char *text, int *file, int *rank); // b4 or Qb4; both count from 1
