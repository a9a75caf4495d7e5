#include "formats/prose.h"

// What a piece of text is made of.
typedef struct {
  int words; // of prose
  int items; // numbers, and other words with a digit or a queen in them
  bool may_be_board;
} survey;

// A word is prose if it has two different letters in a row, not counting Q and X, so the row "ooQo"
// is not prose. A word with digits needs three such letters, which rules out the squares "b4d5". A
// letter outside ASCII also makes a word prose. In UTF-8, its first byte is from c3 to ee.
bool is_prose(const char *word) {
  const int length = word_length(word), least = word_has(word, DIGITS) ? 3 : 2;
  if (word_has(word, "/") && word_has_only(word, "/KQRBNPkqrbnp" DIGITS)) return false;
  for (int i = 0, last = 0, letters = 0; i < length; i++) {
    const int letter = tolower((unsigned char)word[i]);
    if (letter > 0xc2 && letter < 0xef && letter != 0xe2) return true; // e2 begins symbols
    if (letter == 'q' || letter == 'x' || letter == last) continue;
    last = letter;
    letters = isalpha(letter) ? letters + 1 : 0;
    if (letters == least) return !word_is(word, "nan");
  }
  return word_is(word, "n");
}

bool is_much_of_a_board(const char *word) {
  const int length = word_length(word);
  int file, rank;
  if (square_length(word, &file, &rank)) return file <= 32 && rank <= 32;
  const bool has_slip =
      is_digit(*word) && is_digit(word[length - 1]) && !word_has_only(word, DIGITS "./-");
  return length > 3 && (word_has(word, "Qq") || count_in_word(word, '/') > 2 || has_slip);
}

// The length of a size such as 8x8 or 8 x 8, or else 0.
static int size_length(const char *text) {
  const char *at = text;
  const int rows = read_digits(&at);
  if (rows < 2 || rows > 999 || !is_one_of(at[*at == ' '], "xX")) return 0;
  at += strspn(at, " xX");
  return read_digits(&at) == rows && ends_word(*at) ? (int)(at - text) : 0;
}

// True for a word such as 2024-01-05 or 0.25s.
static bool is_date_or_measure(const char *word, int length) {
  if (!is_digit(*word) || is_much_of_a_board(word)) return false;
  return (length == 10 && (word[4] == word[7] || word[2] == word[5])) ||
         (word_has(word, ".") && is_letter(word[length - 1]));
}

// Counts the words and the items from `start` to `end`. A time or a grouped number, such as 12:30
// or 14,200, is a single item. A word that repeats the previous word counts as an item too, since
// it may stand for an empty row, as in "1 NA NA NA".
static survey survey_text(const char *const start, const char *end) {
  survey seen = {0};
  const char *last = NULL; // the previous word of prose
  int depth = 0, together = 0, length, number;
  for (const char *at = start; at < end; at += NQ_MAX(length, 1)) {
    if (is_one_of(*at, OPENINGS) && !depth) together = 0;
    depth += is_one_of(*at, OPENINGS) - is_one_of(*at, CLOSINGS);
    const int size = size_length(at);
    length = NQ_MAX(word_length(at), size);
    const bool is_integer = integer_length(at, &number);
    if (size || (is_prose(at) && !is_integer)) {
      const bool is_repeat = last && !strncmp(last, at, length) && ends_word(last[length]);
      seen.words += !is_repeat;
      seen.items += is_repeat;
      last = at;
      together = 0;
    } else if (is_integer || (word_has(at, "Qq" DIGITS) && !is_date_or_measure(at, length))) {
      seen.items++;
      seen.may_be_board |= ++together >= (depth > 0 ? 2 : 3) || is_much_of_a_board(at);
      seen.may_be_board |= depth > 0 && length > 3 && !at[length]; // as in "Solution (: 2413"
      while (is_one_of(at[length], ":,") && !word_has(at + length + 1, "/Qq") &&
             strspn(at + length + 1, DIGITS) == (at[length] == ':' ? 2 : 3))
        length += 1 + word_length(at + length + 1);
    }
  }
  return seen;
}

bool is_title(const char *line) {
  const survey seen = survey_text(line, line + strlen(line));
  return !seen.may_be_board && seen.words && seen.words >= seen.items + (seen.items > 3);
}

// Some lines only look like comments. "#Q##" is a row of a grid, and so is "####" if the user's
// marks let # be a cell. "#REF!" is a spreadsheet's error, which may have replaced a cell.
bool is_comment(const char *line, named_marks marks) {
  line += span_of(line, " \t\"");
  if (!is_one_of(*line, "#$%") && strncmp(line, "//", 2) != 0) return false;
  if (*line == '#' && isupper((unsigned char)line[1]) && word_has(line, "!?/")) return false;
  if (marks.queen || (marks.blocked && *marks.blocked == *line))
    return survey_text(line, line + strlen(line)).words || strpbrk(line, "23456789");
  return !has_only(line, "#Qq ") || !strpbrk(line, "Qq");
}

// True for the letters over a grid's columns, "a b c d" or "d c b a", however they are spaced.
static bool is_lettering(const char *text) {
  char letters[27] = "";
  size_t count = 0;
  for (; *text && count < 26; text++)
    if (is_letter(*text))
      letters[count++] = *text;
    else if (!is_one_of(*text, " \t,;|+\""))
      return false;
  return count > 2 && (!strncasecmp(letters, "abcdefghijklmnopqrstuvwxyz", count) ||
                       !strcasecmp(letters, &"zyxwvutsrqponmlkjihgfedcba"[26 - count]));
}

// A line is not a rule if it could be a row. Dashes alone may be empty squares, and a single star
// among them may be a queen. If the user has named the queen's mark, any other mark may be an empty
// square, so a rule must then have one of - = ` in it.
bool is_rule(const char *line, named_marks marks) {
  if (!has_only(line, "+=*~`:-_|,; \t") || !strpbrk(line, "+=*~`:")) return is_lettering(line);
  if (marks.blocked && strstr(line, marks.blocked)) return false;
  if (marks.queen) return !strstr(line, marks.queen) && strpbrk(line, "-=`");
  return !strchr(line, '*') || strchr(line, '*') != strrchr(line, '*');
}

// Returns the text after an ordinal such as "3. ", "3) " or "[3] ", or the whole line if it has no
// ordinal. "1. 3. 0. 2." has none, because its points are decimal points.
static const char *after_ordinal(const char *line) {
  const char *const digits = line + is_one_of(*line, "[("), *end = digits + span_of(digits, DIGITS);
  if (end == digits || !(digits > line ? is_one_of(*end, "])") : is_one_of(*end, ".)")) ||
      end[1] != ' ')
    return line;
  const char *const next = end + 1 + strspn(end + 1, " ");
  const bool is_decimal =
      *end == '.' && is_digit(next[*next == '-']) && next[word_length(next) - 1] == '.';
  return strchr(",;", *next) || is_decimal ? line : next;
}

// A name ends after the last colon or equals sign outside brackets, or else before the first square
// bracket. Returns NULL if the line has no name.
static const char *end_of_name(const char *line) {
  const char *const first_sign = strpbrk(line, ":=[");
  if (!first_sign) return NULL;
  const bool has_colon = strpbrk(first_sign, ":=");
  const char *end = NULL;
  for (int depth = 0; *line && (has_colon || !end); line++) {
    const bool is_in_number = end && is_digit(line[-1]) && is_digit(line[1]);
    if (!depth && is_one_of(*line, ":=") && !is_in_number) end = line + 1 + (line[1] == '>');
    if (!depth && !end && *line == '[') end = line;
    depth += is_one_of(*line, OPENINGS) - (depth && is_one_of(*line, CLOSINGS));
  }
  return end;
}

// Decides whether a single word that is not prose can be a name. "3:" is an ordinal and "s1 = " is
// a variable, so they can. But "241:", "b4:" and "b: d5" are more likely to be mistyped boards.
static bool is_short_name(const char *word, const char *rest) {
  const int length = word_length(word);
  const bool is_heading = has_only(rest, SEPARATORS " ");
  if (!is_letter(*word))
    return length && word_has_only(word, DIGITS) && (!is_heading || length < 3);
  if (is_heading) return !is_much_of_a_board(word);
  int file, rank;
  return !strncmp(word + length, " = ", 3) ||
         !square_length(rest + strspn(rest, " "), &file, &rank);
}

label_kind take_label(const char **line) {
  const char *const start = after_ordinal(*line), *const end = end_of_name(start);
  const label_kind ordinal = start > *line ? BARE_LABEL : NO_LABEL;
  *line = start;
  if (!end) return ordinal;
  const survey name = survey_text(start, end);
  const bool is_short = !name.words && end - start < word_length(start) + 3;
  const bool is_phrase =
      (name.words || is_letter(*start)) && !name.may_be_board && name.items <= name.words + 2;
  if (is_short ? !is_short_name(start, end) : !is_phrase) return ordinal;
  *line = end;
  if (!name.words) return BARE_LABEL;
  return name.items == 1 && !memchr(start, '=', end - start - 1) ? NUMBERED_LABEL : WORDS_LABEL;
}
