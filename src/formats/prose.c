#include "formats/prose.h"

#include <ctype.h>

typedef struct {
  int words, items; // different words; and numbers and queens
  bool may_be_board;
} survey;

// True for a square, a FEN, a row with a queen, and digits with a slip in them, such as 24l3.
static bool is_much_of_a_board(token token) {
  if (token.kind == TOKEN_SQUARE) return token.number <= 32 && token.file < 32;
  if (token.kind == TOKEN_CELLS) return token.length > 3 && token_has(token, "Qq");
  return token.kind == TOKEN_FEN ||
         (token.kind == TOKEN_MARKS && token.length > 3 && !token_has(token, "./-") &&
          is_one_of(*token.text, DIGITS) && is_one_of(token.text[token.length - 1], DIGITS));
}

static survey survey_text(const char *const start, const char *end) {
  survey seen = {0};
  const char *at = start;
  int depth = 0, together = 0;
  for (token token; (token = next_token(&at)).kind != TOKEN_END && at <= end;) {
    if (token.kind == TOKEN_OPEN && !depth++) together = 0;
    depth -= token.kind == TOKEN_CLOSE;
    if (token.kind == TOKEN_WORD) {
      seen.words +=
          memmem(start, (size_t)(at - start), token.text, (size_t)token.length) == token.text;
      together = 0;
    } else if (token.kind == TOKEN_NUMBER || token_has(token, "Qq" DIGITS)) {
      seen.items++;
      seen.may_be_board |= ++together >= (depth > 0 ? 2 : 3) || is_much_of_a_board(token);
      while (*at == ':' && strspn(at + 1, DIGITS) == 2) at += 3; // a time is one item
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
  if (*line == '#' && isupper((unsigned char)line[1]) &&
      token_has(next_token(&(const char *){line}), "!?/"))
    return false;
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

// "3:", "3. ", "3) " or "[3] ". In "1. 3. 0. 2." the points are decimal.
static bool take_ordinal(const char **line) {
  const char *const digits = *line + is_one_of(**line, "[("),
                    *end = digits + strspn(digits, DIGITS);
  if (end == digits || !is_one_of(*end, digits > *line ? "])" : ":.)")) return false;
  const char *rest = end + 1;
  const token next = next_token(&rest);
  if (*end == ':' ? next.kind == TOKEN_END && end > digits + 2
                  : end[1] != ' ' || next.kind <= TOKEN_SEPARATOR)
    return false;
  if (*end == '.' && next.kind == TOKEN_NUMBER && token_has(next, ".")) return false;
  return (*line = end + 1);
}

// A name ends at the last colon outside brackets, or else at the first square bracket.
static const char *end_of_name(const char *line) {
  const char *end = NULL;
  int depth = 0;
  for (token token; (token = next_token(&line)).kind != TOKEN_END;) {
    if (!depth && (token.kind == TOKEN_COLON || token_is(token, "be"))) end = line + (*line == '>');
    if (!depth && !end && *token.text == '[') end = token.text;
    depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
  }
  return end;
}

// Moves past an ordinal, and past a name that holds no board.
label_kind take_label(const char **line) {
  const label_kind ordinal = take_ordinal(line) ? BARE_LABEL : NO_LABEL;
  const char *const start = *line, *const end = strpbrk(start, ":=[eE") ? end_of_name(start) : NULL;
  if (!end) return ordinal;
  const char *rest = start, *board = end;
  const token first = next_token(&rest), next = next_token(&board);
  // "s1 =" is a variable, but "b4: d5" and "b: d5" are "b4 d5" mistyped.
  const bool is_variable =
      first.kind == TOKEN_SQUARE && end - rest < 3 && next.kind && next.kind != TOKEN_SQUARE;
  const survey name = survey_text(is_variable ? rest : start, end);
  if (name.may_be_board || name.items > name.words + 2) return ordinal;
  if (!name.words &&
      (!isalpha((unsigned char)*first.text) || (next.kind == TOKEN_SQUARE && *rest != ' ')))
    return ordinal;
  *line = end;
  if (!name.words && *rest != '(') return BARE_LABEL;
  return name.items == 1 && !memchr(start, '=', (size_t)(end - start - 1)) ? NUMBERED_LABEL
                                                                           : WORDS_LABEL;
}
