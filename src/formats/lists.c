// Turns lists into boards. A list gives the queens as squares or as pairs, or it gives a column for
// each row.
#include "formats/entries.h"
#include "formats/spellings.h"

// Nothing marks the ends of a vertical list, so the line next to it may be a mistyped entry. A
// size, a total or a short title may stand there only if the list does not seem to lack an entry.
static bool may_be_entry(const board_reader *reader, const char *line, const list *list, int n) {
  const char *rest = line;
  // A figure is a number that is not part of a board. 01 and 102 could be boards, so they are not
  // figures.
  take_label(&rest);
  const int number = *rest == '0' || strspn(rest, "01234") > 2 ? 0 : read_digits(&rest);
  const bool is_figure = number && number < 1000 && has_only(rest, SEPARATORS " ");
  const bool is_above = line == reader->start.line->previous->text;
  const bool is_whole = n > 3 && list->count >= n && list->least >= 0;
  const bool is_spare = is_figure ? is_whole || reader->size_is_unknown || (is_above && number == n)
                                  : is_whole && is_title(line);
  if (is_spare && !(is_above && reader->last >= BOARD)) return false;
  return is_nearly_entry(line, list, reader->size_is_unknown ? NQ_MAX_N : n + 1);
}

static outcome check_ends(board_reader *reader, cursor end, const list *list, int n) {
  const line *const first = reader->start.line;
  take_line(&end);
  if (first->gap <= list->spacing && may_be_entry(reader, first->previous->text, list, n))
    end.line = first->previous;
  else if (end.line->gap > list->spacing ||
           !(end.file->is_cut_short || may_be_entry(reader, end.text, list, n)))
    return BOARD;
  return REFUSE_AT(end.line->number,
                   "this may be part of the list beside it; set it apart with a blank line");
}

// The number of the first column. If the user has not given it, a 0 or an empty row (-1) shows that
// it is 0. Otherwise it is taken as 1, and place_queens refuses the list unless an n proves that.
static int base_of(const board_reader *reader, const list *list) {
  if (list->kind == SQUARES) return 1;
  return reader->base == BASE_UNKNOWN ? list->least > 0 : reader->base;
}

// ---- Vertical lists that could be read in two ways ----

// True if the first number could be the board's size, with the rest as its columns, whether they
// count from 0 or from 1.
static bool may_begin_with_its_size(const board_reader *reader, const list *list) {
  const int size = list->count - 1;
  if (list->kind != COLUMNS || !size || *list->entries[0] != size || reader->n == list->count)
    return false;
  int least = size, most = 0;
  for (int i = 1; i <= size; i++) {
    least = NQ_MIN(least, *list->entries[i]);
    most = NQ_MAX(most, *list->entries[i]);
  }
  return most < size || (most == size && (least > 0 || reader->base == 1));
}

// If a vertical list of queens leaves rows empty, the list after the next blank lines may be the
// rest of it, unless the two together have too many queens. Returns the line where that second list
// begins, or 0.
static long line_of_rest(const board_reader *reader, cursor end, const list *first) {
  const int most = reader->n ? reader->n : NQ_MAX_N;
  const bool is_whole =
      !reader->n && first->count >= NQ_MAX(first->most + 1 - base_of(reader, first), 4);
  if (first->kind == COLUMNS || is_whole || first->count >= most || !take_line(&end) ||
      !end.line->gap)
    return 0;
  const long line = end.line->number;
  list rest = {.kind = first->kind};
  return take_list(&end, &rest) && rest.spacing != ACROSS && first->count + rest.count <= most
             ? line
             : 0;
}

static outcome refuse_two_readings(board_reader *reader, cursor end, const list *list) {
  if (list->spacing == ACROSS) return BOARD;
  if (list->comment && !(list->kind == COLUMNS && reader->n == list->count))
    return REFUSE_AT(list->comment, "this comment may be inside a list or between two; remove it, "
                                    "or put a line of ===== in its place");
  if (may_begin_with_its_size(reader, list))
    return REFUSE("this may be the size or the first column; begin a size with #, or write the "
                  "columns on one line");
  const long line = line_of_rest(reader, end, list);
  if (!line) return BOARD;
  return REFUSE_AT(line, "this may go on with the list above or begin another; remove the blank "
                         "line, or put a line of ===== in its place");
}

// ---- Positions ----

// Makes the position. It refuses a list whose numbers do not fit the size, or do not show whether
// they count from 0 or from 1.
static outcome place_queens(board_reader *reader, cursor end, const list *list, int n,
                            position *position) {
  const int base = base_of(reader, list);
  const bool has_rows = list->kind != COLUMNS;
  if (refuse_two_readings(reader, end, list) == REFUSED) return REFUSED;
  if (n > NQ_MAX_N) return REFUSE(TOO_LARGE);
  if (has_rows && strcasestr(reader->name, "block"))
    return REFUSE("these are called blocks, but a list holds queens; give them with --block");
  if (list->least < (has_rows ? base : -1))
    return REFUSE("%d is off the board, which counts from %d", list->least, base);
  if (has_rows && list->most >= n + base)
    return REFUSE("these queens need a board of %d, not %d", list->most + 1 - base, n);
  if (list->most >= n + base)
    return REFUSE("%d row%s, but a column %d%s", n, n == 1 ? "" : "s", list->most,
                  list->most == n ? "; if the columns count from 1, give --base 1" : "");
  if (list->kind != SQUARES && reader->base == BASE_UNKNOWN && base && list->most < n)
    return REFUSE("the columns could count from 0 or from 1; give --base 0 or --base 1");
  position->n = n;
  uint32_t used = 0;
  for (int i = 0; i < list->count; i++) {
    const int first = (int)list->entries[i][0], column = list->entries[i][1] - base;
    const int row = list->kind == COLUMNS ? i : list->kind == PAIRS ? first - base : n - first;
    if (column >= 0) position->queens[row] |= 1U << column;
    used |= position->queens[row];
  }
  if (list->spacing != ACROSS && list->count > 7 && list->least >= base &&
      2 * nq_popcount(used) <= list->count + 1)
    return REFUSE("these may be several boards; part them with blank lines");
  reader->size_is_unknown = !reader->n && list->count < n;
  return list->spacing == ACROSS ? BOARD : check_ends(reader, end, list, n);
}

outcome parse_squares(board_reader *reader, cursor *at, position *position) {
  list list;
  start_list(&list, SQUARES, reader->label);
  if (!take_list(at, &list)) return OTHER_SPELLING;
  const int n = reader->n && list.most <= NQ_MAX_N ? reader->n : list.most;
  return place_queens(reader, *at, &list, n, position);
}

// Some text that parses as pairs is better read in another way. Lines of 0 and 1 are a grid, and
// two small numbers are the columns of a 2 x 2 board. But q(0,1) and [(0,1)] can only be pairs.
static bool are_surely_pairs(const board_reader *reader, const list *list, int depth) {
  const bool has_brackets = list->joint == '(';
  if (has_brackets && !depth && !reader->label && is_letter(*reader->name)) return true;
  if (list->joint == ':') return true;
  if (list->count > 1) return list->most > 1;
  if (list->blank && list->entries[0][1] == 1) return false; // "4,1,,," is a row with its label
  return list->most > 2 || reader->n > 2 || (has_brackets && depth);
}

outcome parse_pairs(board_reader *reader, cursor *at, position *position) {
  list list;
  start_list(&list, PAIRS, reader->label);
  const bool is_list = take_list(at, &list), is_bare = list.joint != '(';
  if (!is_list) return list.count && !is_bare ? refuse_word(reader, *at) : OTHER_SPELLING;
  if (list.count == 1 && is_bare && (!begins_line(&reader->start) || at->depth > 1))
    return REFUSE("this lone pair may be a size, or part of another list");
  if (!are_surely_pairs(reader, &list, at->depth)) return OTHER_SPELLING;
  const int n = reader->n ? reader->n : NQ_MAX(list.count, list.most + 1 - base_of(reader, &list));
  const signed char *const first = list.entries[0];
  if (!strncasecmp(reader->first_title, "col", strlen("col")))
    return REFUSE("the heading puts the column first, but pairs are (row, column)");
  if (is_bare && !at->depth && list.count == 2 && list.spacing == ACROSS)
    return REFUSE("these may be two pairs or four columns");
  if (is_bare && !at->depth && list.count < n && first[0] == n && first[1] == list.count - 1)
    return REFUSE("this may be a pair, or the size and the number of queens");
  return place_queens(reader, *at, &list, n, position);
}

outcome parse_columns(board_reader *reader, cursor *at, position *position) {
  list list;
  start_list(&list, COLUMNS, reader->label);
  const bool is_minus = *at->text == '-';
  if (!take_list(at, &list)) return OTHER_SPELLING;
  const int n = list.count;
  if (list.spacing != ACROSS && (reader->label || (n == 1 && !is_minus))) return OTHER_SPELLING;
  // A list that counts from 0 would write an empty row as -1, so a blank at its start is a margin.
  const bool is_margin = list.blank == 1 && list.least == 0;
  if (list.blank && list.blank <= n && !is_margin)
    return REFUSE("item %d is blank; an empty row is -1", list.blank);
  if ((n == 9 || n == 16 || n == 25) && list.least == 0 && list.most == 1)
    return REFUSE("these %d bits may be a grid; write each row on a line of its own", n);
  return place_queens(reader, *at, &list, n, position);
}

typedef enum { AS_COLUMNS, AS_FIGURE, EITHER } reading;

// A number that stands alone may be a board, with a digit for each column. Or it may be a figure,
// such as a size, a total or a year. Digits cannot spell a board larger than 10 x 10, and the
// totals of such boards have at most three digits.
static reading reading_of(const board_reader *reader, cursor at, const char *digits, int n) {
  bool fits = n > 2 && n <= 10 && (!reader->n || reader->n == n);
  const int most =
      reader->label ? n - !!memchr(digits, '0', n) : NQ_MAX(n, 4); // a digit may have been lost
  for (int i = 0; i < n && fits; i++) fits = digits[i] - '0' <= most;
  if (reader->label == BARE_LABEL || (*digits == '0' && reader->label != WORDS_LABEL))
    return AS_COLUMNS;
  if (reader->label == WORDS_LABEL)
    return fits && (n > 3 || reader->size == n) ? EITHER : AS_FIGURE;
  if (n > 3 && reader->size <= 10) return reader->label && fits ? EITHER : AS_COLUMNS;
  if (!reader->label && !*at.line->previous->text && !take_line(&at))
    return AS_COLUMNS; // the number is the only thing in the file
  return fits ? EITHER : AS_FIGURE;
}

outcome parse_digits(board_reader *reader, cursor *at, position *position) {
  take_separators(at);
  const char *const digits = at->text;
  const int n = (int)strspn(digits, DIGITS);
  if (!take_integer(at, &(int){0}) && ends_word(digits[n])) advance(at, n);
  if (at->depth || at->text == digits || !is_at_end(*at)) return OTHER_SPELLING;
  const reading reading = n ? reading_of(reader, *at, digits, n) : AS_FIGURE;
  if (reading == AS_FIGURE) return TITLE;
  if (reading == EITHER) {
    reader->is_in_doubt = true;
    return REFUSE("%.*s may be columns or just a number; put spaces between columns, or begin the "
                  "line with #",
                  n, digits);
  }
  list list = {.kind = COLUMNS, .spacing = ACROSS};
  for (int i = 0; i < n; i++) add_entry(&list, digits[i] - '0', digits[i] - '0');
  return place_queens(reader, *at, &list, n, position);
}
