#include "formats/items.h"

#include "util/bits.h"

#include <stddef.h>

void clear_items(record *items) {
  memset(&items->tokens, 0, offsetof(record, marks) + 1 - offsetof(record, tokens));
}

// A rule may be of any length, so running out of room is judged later.
static void add_item(record *record, int mark, int number) {
  if (record->width == MOST_ITEMS) return;
  if (mark == 'n' || mark == 's') record->numbers[record->count++] = (short)number;
  if (mark == 'n' && (number == 0 || number == 1)) mark = '0' + number;
  record->marks[record->width++] = (char)mark;
  record->marks[record->width] = '\0';
}

void add_separator(record *record, char separator) {
  if (record->parting != ' ') add_item(record, !record->parting && separator == '|' ? '|' : ' ', 0);
  record->has_bars |= separator == '|';
  record->parting = separator;
}

static size_t mark_length(const char *text, const char *mark) {
  return mark && !strncasecmp(text, mark, strlen(mark)) ? strlen(mark) : 0;
}

// Adds an item for each character. False if one of them is no cell.
static bool add_cells(record *record, const char *at, size_t length, named_marks marks) {
  for (const char *const end = at + length; at < end;) {
    const size_t queen = mark_length(at, marks.queen), block = mark_length(at, marks.blocked);
    const int mark = block && (!queen || *at == *marks.blocked) ? '#'
                     : queen && *at != '1'                      ? 'Q'
                     : *at >= '0' && *at <= '9'                 ? 'n'
                     : marks.queen && *at != '-' && *at != '_'  ? '.'
                                                                : is_one_of(*at, "QqXx.-_") * *at;
    if (!mark) return false;
    add_item(record, mark == 'q' ? 'Q' : mark, *at - '0');
    for (at += NQ_MAX(1, NQ_MAX(queen, block)); (*at & 0xc0) == 0x80;) at++;
  }
  return true;
}

bool add_token(record *record, token token, named_marks marks) {
  // Shading, such as |###|, is one cell.
  if (token.kind == TOKEN_MARKS && record->parting == '|' && token.text[token.length] == '|' &&
      !memcmp(token.text, token.text + 1, (size_t)token.length - 1))
    token.length = 1;
  if (!record->tokens) record->value = token.number;
  record->commas[record->tokens++ % 2] += is_one_of(record->parting, ",:");
  record->parting = ' ';
  if (token.kind == TOKEN_CELLS || token_is(token, marks.queen) || token_is(token, marks.blocked) ||
      (token.kind == TOKEN_MARKS && !token_has(token, "23456789")))
    return add_cells(record, token.text, (size_t)token.length, marks);
  if (token.kind == TOKEN_NUMBER) add_item(record, 'n', token.number);
  if (token.kind == TOKEN_SQUARE)
    add_item(record, 's', 64 * NQ_MIN(token.number, 63) + NQ_MIN(token.file, 63));
  return token.kind == TOKEN_NUMBER || token.kind == TOKEN_SQUARE;
}

// Rows such as ". Q . ." and "0 1 0 0" are the bulk of large files, and need no tokenizer.
void add_plain_cells(record *record, const char **text) {
  static const char marks[256] = {['.'] = '.', ['Q'] = 'Q', ['0'] = 'n', ['1'] = 'n'};
  const char *at = *text;
  for (; marks[(unsigned char)*at] && at[1] == ' '; at += 2) {
    add_item(record, marks[(unsigned char)*at], *at - '0');
    if (!record->tokens++) record->value = *at - '0';
    record->parting = ' ';
  }
  *text = at;
}

// Where empty cells are written out, and beside a lone value, the blanks at either end are only
// layout. A first 0 may be the row's label.
static void trim_blanks(record *record) {
  char *const marks = record->marks;
  const bool is_lone = record->tokens == 1 && is_one_of(*marks, NUMBER_MARKS "s") &&
                       (record->label || record->width == 2);
  if (record->has_bars || !(is_lone || strpbrk(marks + (*marks == '0'), ".-_0"))) return;
  while (marks[record->width - 1] == ' ') marks[--record->width] = '\0';
  const size_t blanks = strspn(marks, " ");
  memmove(marks, marks + blanks, (size_t)(record->width -= (int)blanks) + 1);
}

void finish_items(record *record, const char *text, named_marks marks) {
  if (is_one_of(record->parting, ",;|\t")) add_item(record, record->parting == '|' ? '|' : ' ', 0);
  trim_blanks(record);
  const size_t digits = strspn(text += strspn(text, " \t,;\""), DIGITS);
  if (digits && record->tokens == 1 && !record->depth && has_only(record->marks, NUMBER_MARKS)) {
    record->width = record->count = 0;
    record->is_digits = add_cells(record, text, digits, marks);
  }
  const char *const all = record->marks;
  record->kind = has_only(all, "| -") || has_only(all, "| _") ? RECORD_FAINT
                 : strchr(all, 's')                           ? RECORD_SQUARES
                 : has_only(all, "| " NUMBER_MARKS)           ? RECORD_NUMBERS
                                                              : RECORD_CELLS;
}
