#include "formats/entries.h"

#include <stddef.h>
#include <stdio.h>

void start_list(list *list, list_kind kind, bool is_labelled) {
  memset(list, 0, offsetof(struct list, entries));
  list->kind = kind;
  list->is_labelled = is_labelled;
}

bool add_entry(list *list, int first, int second) {
  if (list->count == NQ_LENGTH(list->entries)) return false;
  list->least = NQ_MIN(list->count ? list->least : first, NQ_MIN(first, second));
  list->most = NQ_MAX(list->most, NQ_MAX(first, second));
  list->entries[list->count][0] = (signed char)first;
  list->entries[list->count++][1] = (signed char)second;
  return true;
}

// Pairs without brackets can be told from a plain list only if the separator inside each pair
// differs from the separator between pairs, as in "0,1 1,3".
static bool take_pair(cursor *at, list *list) {
  int row, column;
  const bool is_bare = take_integer(at, &row);
  if (!is_bare && !(take_opening(at) && take_integer(at, &row))) return false;
  const int separator = take(at, at->depth && is_bare ? ":,;" : SEPARATORS);
  const int joint = is_bare ? separator : '(';
  if (!list->count) list->joint = joint;
  if (joint != list->joint || !take_integer(at, &column)) return false;
  cursor next = *at;
  if (is_bare ? take(&next, SEPARATORS) == separator && !is_at_end(next) : !take_closing(at))
    return false;
  if (!is_bare) take_word(at, ".");
  return add_entry(list, row, column);
}

static bool take_entry(cursor *at, list *list) {
  int first, second;
  if (list->kind == PAIRS) return take_pair(at, list);
  if (list->kind == COLUMNS) return take_integer(at, &first) && add_entry(list, first, first);
  return peek(at) && advance(at, square_length(at->text, &second, &first)) &&
         add_entry(list, first, second);
}

// Takes an entry that has a line to itself. A number with three or more separators around it is
// refused, because that line is a row of a grid whose other cells are blank.
static bool take_lone_entry(cursor *at, list *list) {
  if (list->is_labelled) take_label(&at->text);
  const int before = take_separators(at);
  return take_entry(at, list) && (before + take_separators(at) < 3 || list->kind != COLUMNS) &&
         is_at_end(*at);
}

// Takes the rest of a vertical list, whose entries must all be the same number of blank lines
// apart. If the second entry is nearer to the third than to the first, it begins another list.
static void take_downwards(cursor *at, list *list) {
  struct list ahead = *list;
  cursor next = *at;
  if (!take_line(&next) || !take_lone_entry(&next, &ahead)) return;
  const int spacing = next.line->gap;
  if (take_line(&next) && next.line->gap < spacing && take_lone_entry(&next, &ahead)) return;
  list->spacing = spacing;
  for (next = *at; take_line(&next) && next.line->gap == spacing; *at = next) {
    ahead = *list;
    if (!take_lone_entry(&next, &ahead)) return;
    *list = ahead;
    if (next.line->comment) list->comment = next.line->comment;
  }
}

// A fast path. In a long file of columns, nearly every entry is one or two digits, followed by a
// single space or comma. This takes such entries, but always leaves the last for take_entry.
static void take_plain_columns(cursor *at, list *list) {
  const char *text = at->text;
  for (int length, column; is_digit(*text); text += length + 1) {
    length = read_two_digits(text, &column);
    if (!is_one_of(text[length], " ,") || !is_digit(text[length + 1]) ||
        !add_entry(list, column, column))
      break;
  }
  at->text = text;
}

bool take_list(cursor *at, list *list) {
  take(at, "|");
  const bool begins_blank = take_separators(at) && !list->is_labelled;
  bool is_one_string = true; // as in ["1 3 0 2", "2 0 3 1"]
  for (bool is_last = false; !is_last;) {
    is_one_string &= begins_string(at) == !list->count;
    if (list->kind == COLUMNS && !begins_blank) take_plain_columns(at, list);
    if (!take_entry(at, list)) return false;
    const bool ends_string = is_one_of(*at->text, QUOTES);
    is_one_string &= list->count > 1 || !ends_string;
    is_last = is_at_end(*at) || (is_one_string && ends_string);
    const int separators = take_separators(at);
    if (!list->blank && begins_blank && separators) list->blank = 1;
    if (!list->blank && separators > 1) list->blank = list->count + 1;
  }
  list->spacing = at->depth || list->count > 1 ? ACROSS : 0;
  const bool is_setting = list->is_labelled && list->kind == COLUMNS;
  if (list->spacing != ACROSS && !is_setting) take_downwards(at, list);
  return true;
}

bool is_nearly_entry(const char *line, const list *model, int most) {
  static const char *const marks[] = {"", "1", "a", " ", "(", ")", ",", "1 "};
  char text[64];
  const int length = (int)strlen(line);
  for (int i = 0; i <= 2 * length && length && length < 60; i++) // inserts and replaces in turn
    for (size_t mark = 0; mark < NQ_LENGTH(marks); mark++) {
      sprintf(text, "%.*s%s%s", i / 2, line, marks[mark], line + (i + 1) / 2);
      list near = {.kind = model->kind, .is_labelled = model->is_labelled};
      cursor at = {.line = &(struct line){.text = ""}, .text = text};
      if (take_lone_entry(&at, &near) && near.most <= most) return true;
    }
  return false;
}
