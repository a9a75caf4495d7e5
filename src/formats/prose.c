#include "formats/prose.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

enum { SHORTEST_BOARD = 4 }; // fewer items than this, among words, are part of a sentence

static bool is_name(token token) { return isalpha((unsigned char)*token.text); }
static bool has_only(const char *text, const char *set) { return !text[strspn(text, set)]; }
static bool holds(token token, const char *set) {
  return strcspn(token.text, set) < (size_t)token.length;
}

token next_board_token(const char **text, bool in_brackets, const char *queen) {
  token name = next_token(text);
  const size_t ranges = *name.text == '(' ? strspn(*text, DIGITS "., ") : 0; // array1d(1..8, [
  if ((*text)[ranges] == '[' && memchr(*text, '.', ranges)) *text += ranges;
  if (queen && (name.kind == TOKEN_MARKS || (token_is(name, queen) && *queen != '1')))
    name.kind = holds(name, "23456789") && !holds(name, queen) ? TOKEN_MARKS : TOKEN_CELLS;
  if (name.kind < TOKEN_CELLS || !is_name(name)) return name;
  const char *rest = *text + (**text == '(');
  if (in_brackets && rest > *text && rest[strspn(rest, DIGITS ".-")] == ')') { // np.int64(3)
    name = next_token(&rest);
    *text = rest + (*rest == ')');
    return name;
  }
  if (**text == '(' || **text == '[') return next_board_token(text, in_brackets, queen);
  if (!in_brackets || next_token(&rest).kind != TOKEN_COLON) return name;
  *text = rest;
  const token value = next_token(&rest);
  const bool is_number = value.kind == TOKEN_NUMBER && value.text[-1] != '"';
  if (is_number || value.kind == TOKEN_WORD) *text = rest;
  return (token){.kind = TOKEN_COLON, .text = name.text, .number = is_number};
}

typedef struct {
  int items, squares, words, marks; // a board holds neither of the last two
  bool has_long_word, has_board;    // a run of items, or a row with a queen, may be a board
  const char *stray;                // the first word or marks
  const char *label_end; // the last colon, or else the first bracket, between a name and any board
} survey;

static survey survey_line(const char *text, const char *queen) {
  survey seen = {0};
  bool is_named = isalpha((unsigned char)text[strspn(text, " \"")]);
  token token;
  for (int depth = 0, run = 0; (token = next_board_token(&text, depth > 0, queen)).kind;) {
    const bool may_be_label = is_named && !depth && seen.items < SHORTEST_BOARD && !seen.has_board;
    if (may_be_label && token.kind == TOKEN_COLON) seen.label_end = text + (*text == '>');
    is_named &= token.kind != TOKEN_COLON || depth; // another colon needs another name
    if (may_be_label && *token.text == '[' && !seen.label_end) seen.label_end = token.text;
    depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
    if (token.kind < TOKEN_NUMBER) continue;
    if (token.kind >= TOKEN_WORD) {
      is_named = true;
      if (!seen.stray) seen.stray = token.text;
      ++*(token.kind == TOKEN_WORD ? &seen.words : &seen.marks);
      seen.has_long_word |= token.kind == TOKEN_WORD && token.length > 2;
      run = 0;
    } else if (token.kind != TOKEN_CELLS || !strspn(token.text, "-_") || holds(token, "Qq")) {
      is_named &= token.kind != TOKEN_SQUARE || !(seen.items || seen.stray);
      seen.items++;
      seen.squares += token.kind == TOKEN_SQUARE;
      seen.has_board |=
          ++run >= SHORTEST_BOARD || (token.length >= SHORTEST_BOARD && holds(token, "Qq"));
      if (token.kind == TOKEN_FEN && !seen.stray && !depth) break; // whose move it is, and so on
    }
  }
  return seen;
}

// "3:", "3. ", "3) " or "[3] ", with more after it. In "1. 3. 0. 2." the points are decimal.
static const char *skip_ordinal(const char *text) {
  const char *const start = text + strspn(text, " "), *const digits = start + !!strspn(start, "[(");
  const char *const end = digits + strspn(digits, DIGITS), *rest = end + 1;
  if (end == digits || !strspn(end, digits > start ? "])" : ":.)")) return text;
  if (*end == ':' ? strchr(rest, ':') != NULL : *rest != ' ') return text;
  const token next = next_token(&rest);
  const bool is_decimal = *end == '.' && next.kind == TOKEN_NUMBER && holds(next, ".");
  return next.kind == TOKEN_END || is_decimal ? text : end + 1;
}

// "a b c d" or "d c b a", however it is spaced.
static bool is_lettering(const char *text) {
  char letters[27] = "";
  size_t count = 0;
  for (; count < 26 && *(text += strspn(text, " \t,;|+\"")); text++) letters[count++] = *text;
  return count > 2 && (!strncasecmp(letters, "abcdefghijklmnopqrstuvwxyz", count) ||
                       !strcasecmp(letters, &"zyxwvutsrqponmlkjihgfedcba"[26 - count]));
}

// A single star among dashes may be a queen, and beside a named queen any mark may be a cell.
static bool is_rule(const char *text, const char *queen) {
  if (!has_only(text, "+=*~`-_|: \t") || !strpbrk(text, "+=*~`")) return false;
  if (queen) return !strstr(text, queen) && strpbrk(text, "-=`");
  return !strchr(text, '*') || strchr(text, '*') != strrchr(text, '*');
}

// "#Q##" is a row of a grid in marks of its own.
static bool is_comment(const char *text, const char *queen) {
  if (!strspn(text, "#$%") && strncmp(text, "//", 2) != 0) return false;
  return queen ? survey_line(text, NULL).words : !has_only(text, "#Qq ") || !strpbrk(text, "Qq");
}

// Without "letting", a statement shows by its name and the kind of its value.
static bool is_statement(token name, const char *rest) {
  const char *const value = rest + strspn(rest, " =");
  if (token_is(name, "n") || token_is(name, "numdiags"))
    return strchr(rest, '=') && strspn(value, DIGITS) && has_only(value, DIGITS "; ");
  return token_is(name, "letting") ||
         (*value == '[' &&
          (token_is(name, "init") || token_is(name, "diags") || token_is(name, "blocks")));
}

// "8x8" or "8 x 8".
static bool begins_with_dimensions(const char *text) {
  text += strspn(text, " ");
  const int rows = take_number(&text);
  if (rows < SHORTEST_BOARD || !strspn(text += strspn(text, " "), "xX")) return false;
  text += 1 + strspn(text + 1, " ");
  return take_number(&text) == rows;
}

// "24l3" or "1-3-0-2", but no measurement, date or version, such as "120ms", "2026-12-26" or
// "1.2.3".
static bool is_mistyped_list(const char *text) {
  const token stray = next_token(&text);
  int digits = 0, dashes = 0;
  for (int i = 0; i < stray.length; i++) {
    digits += !!isdigit((unsigned char)stray.text[i]);
    dashes += stray.text[i] == '-';
  }
  if (digits + dashes == stray.length) return dashes + 1 >= SHORTEST_BOARD && digits > dashes;
  return stray.length >= SHORTEST_BOARD && digits + 1 == stray.length &&
         isdigit((unsigned char)stray.text[stray.length - 1]) &&
         isdigit((unsigned char)*stray.text) && !holds(stray, "./eExX");
}

// A board with something stray in it must be refused, not skipped. With no word, a line is a title
// only if it is short, or a date, a time or a version.
static line_kind judge_strays(const char *line, token first, survey seen, bool has_label) {
  const int strays = seen.words + seen.marks;
  if (seen.has_board || seen.items > 2 * strays + is_name(first)) return LINE_DAMAGED;
  if (strays == 1 && !seen.items && is_mistyped_list(seen.stray)) return LINE_DAMAGED;
  if (seen.has_long_word) return LINE_TITLE;
  if (seen.squares) return LINE_DAMAGED;
  if (has_label) return !seen.words && seen.items >= 2 ? LINE_DAMAGED : LINE_TITLE;
  const bool is_date = holds(first, DIGITS) && holds(first, ".-/");
  const bool is_row = strays + seen.items > 2 || strpbrk(line, "Qq*") ||
                      (first.length >= SHORTEST_BOARD && !is_date);
  if (is_row && !seen.words && first.kind != TOKEN_WORD) return LINE_DAMAGED;
  return strchr(line, ' ') && strlen(line) > SHORTEST_BOARD ? LINE_TITLE : LINE_DOUBTFUL;
}

line_kind judge_line(const char **text, const char *queen) {
  const char *const line = *text, *rest = line;
  *text = skip_ordinal(line);
  if (has_only(*text, "QqXx01.-_ ,;|\t") && !begins_with_dimensions(*text)) return LINE_BOARD;
  const token first = next_token(&rest);
  if (is_rule(line, queen)) return LINE_RULE;
  if (is_comment(first.text, queen) || is_lettering(line)) return LINE_COMMENT;
  if (is_statement(first, rest)) return LINE_STATEMENT;

  // What is labelled as blocks is no queens, and "b: d5" is "b4 d5" mistyped.
  survey seen = survey_line(*text, queen);
  const bool is_typo =
      seen.label_end == rest + 1 && first.length < 3 && survey_line(rest, queen).squares;
  const bool has_label = seen.label_end && !is_typo && !strcasestr(line, "block");
  if (has_label) seen = survey_line(*text = seen.label_end, queen);
  if (!seen.has_board && begins_with_dimensions(*text)) return LINE_TITLE;
  if (seen.stray) *text = seen.stray;
  if (seen.stray) return judge_strays(line, first, seen, has_label);
  if (seen.has_board || seen.squares) return LINE_BOARD;

  // After a name, a few plain numbers are figures: "Solution(1)", or "Total: 92". A longer one,
  // as in "Solution: 2413", is for the reader to judge.
  if (!has_label || (**text == '[' && !strpbrk(line, ":=")))
    return seen.items == 1 && first.kind == TOKEN_WORD ? LINE_TITLE : LINE_BOARD;
  const bool is_long =
      seen.items != 2 && strlen(*text) > SHORTEST_BOARD && has_only(*text, DIGITS ".xX-_ ,;");
  return is_long || strpbrk(*text, "[{(") ? LINE_BOARD : LINE_TITLE;
}
