#include "formats/prose.h"

#include "util/bits.h"

#include <ctype.h>

typedef struct {
  int words, items; // different words of prose; and numbers and queens
  bool may_be_board;
} survey;

// A row such as ooQo is no prose, and nor is b4d5 or a FEN. Prose has two different letters
// together besides Q and X, or three beside digits; or a letter of another script, which in UTF-8
// begins with c3 to ee.
bool is_prose(const char *word) {
  const int length = word_length(word), least = (int)strcspn(word, DIGITS) < length ? 3 : 2;
  if (memchr(word, '/', (size_t)length) && (int)strspn(word, "/KQRBNPkqrbnp" DIGITS) == length)
    return false;
  for (int i = 0, last = 0, run = 0; i < length; i++) {
    const int letter = tolower((unsigned char)word[i]);
    if (letter > 0xc2 && letter < 0xef && letter != 0xe2) return true; // e2 begins symbols
    if (letter == 'q' || letter == 'x' || letter == last) continue;
    run = isalpha(last = letter) ? run + 1 : 0;
    if (run == least) return !word_is(word, "nan");
  }
  return word_is(word, "n");
}

// True for a square, a row with a queen, a FEN, and digits with a slip in them, such as 24l3.
static bool is_much_of_a_board(const char *word, int length) {
  int slashes = 0, file, rank;
  if (read_square(&(const char *){word}, &file, &rank)) return file <= 32 && rank <= 32;
  for (int i = 0; i < length; i++) slashes += word[i] == '/';
  const bool has_slip = is_one_of(*word, DIGITS) && is_one_of(word[length - 1], DIGITS) &&
                        (int)strspn(word, DIGITS "./-") < length;
  return length > 3 && ((int)strcspn(word, "Qq") < length || slashes > 2 || has_slip);
}

// The length of a size such as 8x8 or 8 x 8, or else 0.
static int size_length(const char *text) {
  const char *at = text;
  const int rows = read_digits(&at);
  if (rows < 4 || !is_one_of(at[*at == ' '], "xX")) return 0;
  at += strspn(at, " xX");
  return read_digits(&at) == rows && !word_length(at) ? (int)(at - text) : 0;
}

// A date is no item, and 12:30 or 14,200 is one.
static survey survey_text(const char *const start, const char *end) {
  survey seen = {0};
  int depth = 0, together = 0, length;
  for (const char *at = start; at < end; at += NQ_MAX(length, 1)) {
    if (is_one_of(*at, OPENINGS) && !depth++) together = 0;
    depth -= is_one_of(*at, CLOSINGS);
    length = NQ_MAX(word_length(at), size_length(at));
    const bool is_integer = read_integer(&(const char *){at}, &(int){0});
    if (size_length(at) || (is_prose(at) && !is_integer)) {
      seen.words += memmem(start, (size_t)(at + length - start), at, (size_t)length) == at;
      together = 0;
    } else if (is_integer || (int)strcspn(at, "Qq" DIGITS) < length) {
      seen.items += length != 10 || (at[4] != at[7] && at[2] != at[5]);
      seen.may_be_board |= ++together >= (depth > 0 ? 2 : 3) || is_much_of_a_board(at, length);
      while (is_one_of(at[length], ":,") &&
             strspn(at + length + 1, DIGITS) == 2U + (at[length] == ','))
        length += 1 + word_length(at + length + 1);
    }
  }
  return seen;
}

// Prose, with nothing in it that could be a board or most of one.
bool is_title(const char *line) {
  const survey seen = survey_text(line, line + strlen(line));
  return !seen.may_be_board && seen.words && seen.words >= seen.items + (seen.items > 3);
}

// "#Q##" is a row of a grid, and so is "####" where # can be a cell. "#REF!" is a spreadsheet's.
bool is_comment(const char *line, named_marks marks) {
  line += strspn(line, " \t\"");
  if (!is_one_of(*line, "#$%") && strncmp(line, "//", 2) != 0) return false;
  if (isupper((unsigned char)line[1]) && (int)strcspn(line, "!?/") < word_length(line))
    return *line != '#';
  if (marks.queen || (marks.blocked && *marks.blocked == *line))
    return survey_text(line, line + strlen(line)).words || strpbrk(line, "23456789");
  return !has_only(line, "#Qq ") || !strpbrk(line, "Qq");
}

// "a b c d" or "d c b a", however it is spaced.
static bool is_lettering(const char *text) {
  char letters[27] = "";
  size_t count = 0;
  for (; count < 26 && *(text += strspn(text, " \t,;|+\"")); text++) letters[count++] = *text;
  return count > 2 && (!strncasecmp(letters, "abcdefghijklmnopqrstuvwxyz", count) ||
                       !strcasecmp(letters, &"zyxwvutsrqponmlkjihgfedcba"[26 - count]));
}

// A line of a frame, or the letters over a grid. Mere dashes may be a row, a single star among them
// may be a queen, and beside a named queen any mark may be a cell.
bool is_rule(const char *line, named_marks marks) {
  if (!has_only(line, "+=*~`:-_|,; \t") || !strpbrk(line, "+=*~`:")) return is_lettering(line);
  if (marks.blocked && strstr(line, marks.blocked)) return false;
  if (marks.queen) return !strstr(line, marks.queen) && strpbrk(line, "-=`");
  return !strchr(line, '*') || strchr(line, '*') != strrchr(line, '*');
}

// "3. ", "3) " or "[3] ". In "1. 3. 0. 2." the points are decimal.
static const char *after_ordinal(const char *line) {
  const char *const digits = line + is_one_of(*line, "[("), *end = digits + strspn(digits, DIGITS);
  if (end == digits || !is_one_of(*end, digits > line ? "])" : ".)") || end[1] != ' ') return line;
  const char *const next = end + 1 + strspn(end + 1, " "), *rest = next;
  const bool is_decimal = *end == '.' && read_integer(&rest, &(int){0}) && rest[-1] == '.';
  return strchr(",;", *next) || is_decimal ? line : next;
}

// A name ends at the last colon outside brackets, or else at the first square bracket.
static const char *end_of_name(const char *line) {
  const char *end = NULL;
  for (int depth = 0; (line = strpbrk(line, ":=" OPENINGS CLOSINGS)); line++) {
    const bool is_in_number = end && is_one_of(line[-1], DIGITS) && is_one_of(line[1], DIGITS);
    if (!depth && is_one_of(*line, ":=") && !is_in_number) end = line + 1 + (line[1] == '>');
    if (!depth && !end && *line == '[') end = line;
    depth += is_one_of(*line, OPENINGS) - (depth && is_one_of(*line, CLOSINGS));
  }
  return end;
}

// Moves past an ordinal, and past a name that holds no board.
label_kind take_label(const char **line) {
  const char *const start = after_ordinal(*line), *const end = end_of_name(start);
  const label_kind ordinal = start > *line ? BARE_LABEL : NO_LABEL;
  *line = start;
  if (!end) return ordinal;
  // "s1 = " is a variable and "3:" an ordinal, but "b4: d5", "b: d5" and "241:" are slips.
  const char *const word_end = start + word_length(start), *next = end + strspn(end, " ");
  const bool is_heading = has_only(next, SEPARATORS " "),
             is_number = word_end == start + strspn(start, DIGITS);
  const bool is_variable =
      !strncmp(word_end, " = ", 3) || !(is_heading || read_square(&next, &(int){0}, &(int){0}));
  const survey name = survey_text(start, end);
  const bool is_one_word = end - word_end < 3 && word_end > start && !name.words;
  if (is_one_word ? (is_number ? is_heading && end > start + 3
                               : !isalpha((unsigned char)*start) ||
                                     !(is_variable || (is_heading && !name.may_be_board)))
                  : name.may_be_board || name.items > name.words + 2 ||
                        (!name.words && !isalpha((unsigned char)*start)))
    return ordinal;
  *line = end;
  if (!name.words && *word_end != '(') return BARE_LABEL;
  return name.items == 1 && !memchr(start, '=', (size_t)(end - start - 1)) ? NUMBERED_LABEL
                                                                           : WORDS_LABEL;
}
