#include "formats/row.h"

#include <limits.h>

// A rule may be of any length, so running out of room is judged later.
static void add_cell(row *row, int mark, int number) {
  if (row->width == MOST_CELLS) return;
  row->numbers[row->width] = (signed char)number;
  row->marks[row->width++] = (char)mark;
  row->marks[row->width] = '\0';
}

static int mark_length(const char *text, const char *mark) {
  return mark && !strncasecmp(text, mark, strlen(mark)) ? (int)strlen(mark) : 0;
}

static int mark_of_number(int number, named_marks named) {
  if (number == 1) return named.queen ? '1' : 'Q';
  return number ? 'n' : '0';
}

// What a character means if the user has named no mark, or 0 if it is no cell.
static int usual_mark(char character) {
  static const char marks[UCHAR_MAX + 1] = {
      ['.'] = '.', ['-'] = '-', ['_'] = '_', ['Q'] = 'Q', ['q'] = 'Q', ['X'] = 'X',
      ['x'] = 'x', ['0'] = '0', ['1'] = 'Q', ['2'] = 'n', ['3'] = 'n', ['4'] = 'n',
      ['5'] = 'n', ['6'] = 'n', ['7'] = 'n', ['8'] = 'n', ['9'] = 'n'};
  return marks[(unsigned char)character];
}

static int mark_of_character(char character, named_marks named) {
  if (!named.queen) return usual_mark(character);
  if (is_digit(character)) return mark_of_number(character - '0', named);
  return is_one_of(character, ".-_") ? character : '.';
}

// Takes a named mark, or else one character. Where both marks fit, letter case decides.
static bool take_cell(const char **text, named_marks named, row *row) {
  const int queen = mark_length(*text, named.queen), block = mark_length(*text, named.blocked);
  int mark = queen ? 'Q' : mark_of_character(**text, named);
  if (block && (!queen || **text == *named.blocked)) mark = '#';
  add_cell(row, mark, is_digit(**text) ? **text - '0' : -1);
  row->drawn += !is_digit(**text);
  *text += NQ_MAX(1, NQ_MAX(queen, block));
  while (continues_character(**text)) ++*text;
  return mark;
}

// Where any mark may be a cell, prose is still none. Elsewhere, labels stand apart from cells.
static bool may_be_cells(const char *word, named_marks named) {
  if (named.queen) return word_is(word, named.queen) || !is_prose(word);
  return !word_has(word, "23456789") || word_has_only(word, DIGITS);
}

// One mark that fills a square of a table, as in |###| Q |.
static bool is_shading(const char *word, int length, const row *row) {
  if (!row->width || word[-1] != '|' || word[length] != '|') return false;
  const bool is_whole_row = row->width <= 2 && !strchr(word + length + 1, '|');
  return !is_whole_row && !is_one_of(*word, ".-_Qq" DIGITS) && !memcmp(word, word + 1, length - 1);
}

// A word is a number or a run of cells. "10" is two cells only if it is the whole row.
static bool take_cells(cursor *at, row *row) {
  const named_marks named = at->file->marks;
  const char *text = at->text;
  const int length = word_length(text);
  if (length > 1) {
    const bool is_string = !row->words && is_one_of(text[length], QUOTES) && *text != '-';
    const bool is_short_row = length == 2 && (is_string || has_only(at->line->text, "01"));
    int number;
    if (!is_short_row && take_integer(at, &number)) {
      add_cell(row, mark_of_number(number, named), number);
      return true;
    }
    if (!may_be_cells(text, named)) return false;
    if (is_shading(text, length, row)) text += length - 1;
  }
  while (text < at->text + length)
    if (!take_cell(&text, named, row)) return false;
  return advance(at, length);
}

// Nearly all of a long file is cells that need none of that care: one character or two digits, with
// a single `joint` after each. This takes such cells as take_cells would, but always leaves it a
// word. False if it took none.
NQ_ALWAYS_INLINE bool take_plain_cells(cursor *at, row *row, char joint) {
  const char *text = at->text;
  const int first = row->width;
  int width = first, digits = 0;
  for (int mark = usual_mark(*text); mark && width < MOST_CELLS - 1; width++) {
    int number = is_digit(*text) ? *text - '0' : -1, length = 1;
    if (text[1] != joint) {
      if (number < 0 || !is_digit(text[1]) || text[2] != joint) break;
      number = 10 * number + text[length++] - '0';
      mark = mark_of_number(number, (named_marks){0});
    }
    const int next_mark = usual_mark(text[length + 1]);
    if (!next_mark) break;
    row->marks[width] = (char)mark;
    row->numbers[width] = (signed char)number;
    digits += number >= 0;
    text += length + 1;
    mark = next_mark;
  }
  row->marks[width] = '\0';
  row->width = width;
  row->words += width - first;
  row->drawn += width - first - digits;
  at->text = text;
  return width > first;
}

// Where empty cells are written out, the blanks at either end are only layout. A first 0 may be
// the row's label.
static void trim_blanks(row *row) {
  char *const marks = row->marks;
  if (!strchr(marks, ' ') || !strpbrk(marks + (*marks == '0'), ".-_0")) return;
  while (marks[row->width - 1] == ' ') marks[--row->width] = '\0';
  const int blanks = (int)strspn(marks, " ");
  row->width -= blanks;
  memmove(marks, marks + blanks, row->width + 1);
  memmove(row->numbers, row->numbers + blanks, row->width);
}

bool take_row(cursor *at, row *row) {
  const bool is_bracketed = take_opening(at);
  const bool has_usual_marks = !at->file->marks.queen && !at->file->marks.blocked;
  row->words = row->width = row->drawn = 0;
  row->is_json = false;
  *row->marks = '\0';
  for (int field = 0, blank = 0;; field = row->width) { // the first cell since a separator
    for (; !ends_word(peek(at)); row->words++) {
      if (row->is_json) field = row->width; // numpy parts its strings with spaces
      if (has_usual_marks && take_plain_cells(at, row, ',')) {
        blank = ' ';
        field = row->width;
      }
      if (has_usual_marks) take_plain_cells(at, row, ' ');
      if (!take_cells(at, row)) return false;
      row->end = *at;
      row->is_json = at->depth && is_one_of(*at->text, QUOTES);
      if (row->is_json && row->width > field + 1 && at->text > strpbrk(at->line->text, QUOTES))
        return !is_bracketed; // a string of several cells is a row
    }
    const int separator = take(at, SEPARATORS);
    if (separator) blank = separator == '|' ? '|' : ' ';
    if (blank && row->width == field) add_cell(row, blank, -1);
    if (!separator) break;
  }
  trim_blanks(row);
  const bool is_row = row->width && (is_bracketed ? take_closing(at) : is_at_end(*at));
  row->end = *at;
  return is_row;
}
