#include "formats/row.h"

#include "util/bits.h"

#include <ctype.h>

// A rule may be of any length, so running out of room is judged later.
static bool add_cell(row *row, int mark, int number) {
  if (row->width == MOST_CELLS) return true;
  row->numbers[row->width] = (signed char)number;
  row->marks[row->width++] = (char)mark;
  row->marks[row->width] = '\0';
  return true;
}

static size_t mark_length(const char *text, const char *mark) {
  return mark && !strncasecmp(text, mark, strlen(mark)) ? strlen(mark) : 0;
}

static int mark_of_number(int number, named_marks named) {
  return number < 0 || number > 1 ? 'n' : !number ? '0' : named.queen ? '1' : 'Q';
}

// Takes a named mark, or else one character. Where both marks fit, letter case decides.
static bool take_cell(const char **text, named_marks named, row *row) {
  const size_t queen = mark_length(*text, named.queen), block = mark_length(*text, named.blocked);
  const int digit = isdigit((unsigned char)**text) ? **text - '0' : -1;
  int mark = digit >= 0 ? mark_of_number(digit, named) : **text == 'q' ? 'Q' : **text;
  if (digit < 0 && named.queen && mark != '-' && mark != '_') mark = '.';
  if (queen || block) mark = block && (!queen || **text == *named.blocked) ? '#' : 'Q';
  for (*text += NQ_MAX(1, NQ_MAX(queen, block)); (**text & 0xc0) == 0x80;) ++*text;
  row->drawn += digit < 0;
  return (digit >= 0 || block || is_one_of(mark, ".QxX-_")) && add_cell(row, mark, digit);
}

// A word is a number or a run of cells. "10" alone is a row, and shading, |###|, is one cell.
static bool take_cells(cursor *at, row *row) {
  const named_marks named = at->file->marks;
  const char *text = at->text, *const end = text + word_length(text);
  const bool is_whole_row =
      !row->words++ && end == text + 2 &&
      (is_one_of(*end, QUOTES) ? *text != '-' : !*end && begins_line(at) && has_only(text, "01"));
  int number;
  if (end > text + 1 && !is_whole_row && take_integer(at, &number))
    return add_cell(row, mark_of_number(number, named), number);
  if (end > text + 1 &&
      (named.queen ? !word_is(text, named.queen) && is_prose(text)
                   : text + strcspn(text, "23456789") < end && text + strspn(text, DIGITS) < end))
    return false;
  if (*end == '|' && row->width && text[-1] == '|' && (row->width > 2 || strchr(end + 1, '|')) &&
      !is_one_of(*text, ".-_Qq" DIGITS) && !memcmp(text, text + 1, (size_t)(end - text - 1)))
    text = end - 1;
  while (text < end)
    if (!take_cell(&text, named, row)) return false;
  return (at->text = end);
}

// Where empty cells are written out, the blanks at either end are only layout. A first 0 may be
// the row's label.
static void trim_blanks(row *row) {
  char *const marks = row->marks;
  if (!strchr(marks, ' ') || !strpbrk(marks + (*marks == '0'), ".-_0")) return;
  while (marks[row->width - 1] == ' ') marks[--row->width] = '\0';
  const size_t blanks = strspn(marks, " ");
  memmove(marks, marks + blanks, (size_t)(row->width -= (int)blanks) + 1);
  memmove(row->numbers, row->numbers + blanks, (size_t)row->width);
}

bool take_row(cursor *at, row *row) {
  const bool is_bracketed = take_opening(at);
  row->words = row->width = row->drawn = *row->marks = row->is_json = 0;
  for (int field = 0, blank = 0;; field = row->width) { // the first cell since a separator
    while (peek(at) && word_length(at->text)) {
      if (!take_cells(at, row)) return false;
      row->is_json = at->depth && is_one_of(*at->text, QUOTES);
      if (row->is_json && row->width > field + 1 && at->text > strpbrk(at->line->text, QUOTES))
        return row->end = *at, !is_bracketed;
    }
    const char separator = take(at, SEPARATORS);
    if (separator) blank = separator == '|' ? '|' : ' ';
    if (blank && row->width == field) add_cell(row, blank, -1);
    if (!separator) break;
  }
  trim_blanks(row);
  const bool is_row = row->width && (is_bracketed ? take_closing(at) : is_at_end(*at));
  row->end = *at;
  return is_row;
}

bool is_faint(const row *row) { return has_only(row->marks, "| -") || has_only(row->marks, "| _"); }

// A first 0 may be a label.
bool is_like(const row *faint, const row *model) {
  const char *const cells = model->marks + (*model->marks == '0');
  const char empty = faint->marks[faint->drawn ? strcspn(faint->marks, "-_") : 0];
  return faint->width == model->width && (strchr(cells, empty) || !strpbrk(cells, " .-_0"));
}

bool is_list(const row *row) {
  int large = 0;
  for (int i = 0; i < row->width && !row->drawn; i++) large += row->marks[i] == 'n';
  const bool has_twin_labels = *row->numbers > 1 && *row->numbers == row->numbers[row->width - 1];
  return large && (row->width < 4 || large > 1 + has_twin_labels ||
                   (row->words < 2 && !strpbrk(row->marks, " |")));
}
