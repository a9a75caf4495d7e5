#include "formats/row.h"

#include <limits.h>

// Cells that do not fit are dropped without an error, because the line may turn out to be a rule,
// which can be of any length.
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

// What a character means if the user has named no mark, or 0 if it cannot be a cell.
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

// Takes a mark that the user named, or else one character. If both named marks match, the case of
// the letters decides between them.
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

// If the user named the queen's mark, any word but prose may be cells. Otherwise a word may not mix
// marks with the digits 2 to 9, since a label must stand apart from the cells.
static bool may_be_cells(const char *word, named_marks named) {
  if (named.queen) return word_is(word, named.queen) || !is_prose(word);
  return !word_has(word, "23456789") || word_has_only(word, DIGITS);
}

// True if the word is one mark, repeated to fill a single cell between bars, as in |###| Q |.
static bool is_shading(const char *word, int length, const row *row) {
  if (!row->width || word[-1] != '|' || word[length] != '|') return false;
  const bool is_whole_row = row->width <= 2 && !strchr(word + length + 1, '|');
  return !is_whole_row && !is_one_of(*word, ".-_Qq" DIGITS) && !memcmp(word, word + 1, length - 1);
}

// Takes one word, which is either a number or several cells with nothing between them. "10" is two
// cells only if it is the whole row.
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

// A fast path. In a long file, nearly every cell is one character or two digits, followed by a
// single `joint`. This takes such cells, but always leaves the last word for take_cells. False if
// it took no cell.
NQ_INLINE bool take_plain_cells(cursor *at, row *row, char joint) {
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

// If a row has a mark for its empty cells, the blanks at its ends are only layout, so remove them.
// A 0 at the start does not count as such a mark, since it may be the row's label.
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
  // `field` is the index of the first cell after the last separator.
  for (int field = 0, blank = 0;; field = row->width) {
    for (; !ends_word(peek(at)); row->words++) {
      if (row->is_json) field = row->width; // NumPy separates its strings with spaces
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
