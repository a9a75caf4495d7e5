// The words of which boards are written. Letter case never matters.
#pragma once

#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS ",;|\t"
#define OPENINGS "[{("
#define CLOSINGS "]})"
#define QUOTES "\"'"

static inline bool is_one_of(int mark, const char *set) { // twice as fast as strchr
  while (*set && *set != mark) set++;
  return *set;
}

static inline bool has_only(const char *text, const char *set) { return !text[strspn(text, set)]; }

// A word ends at a space, a quote, a separator, a bracket, a colon or an equals sign.
int word_length(const char *text);
bool word_is(const char *text, const char *word);

// How much of a text a message has room for, in whole characters.
enum { LONGEST_QUOTE = 40 };
int quoted_length(const char *text, int length);
#define QUOTED(text, length) quoted_length(text, length), (text) // for "%.*s"

// Each moves past what it reads. The last two read a whole word, or else fail and stay.
int read_digits(const char **text);                        // stops growing far above any board
bool read_integer(const char **text, int *value);          // 12, -1, 3.0, 3e+00, true or null
bool read_square(const char **text, int *file, int *rank); // b4 or Qb4; both count from 1
