// Boards that are listed: squares, pairs or columns, across or with an entry to a line.
#include "formats/spellings.h"

#include <ctype.h>

typedef struct {
  int records;
  int spacing; // the blank lines between its entries, or -1 if it is not written downwards
  int count, least, most, numbers[MOST_ITEMS];
} list;

static bool is_lone_square(const record *record) {
  return record->kind == RECORD_SQUARES && record->width == 1 && !record->depth;
}

bool is_lone_column(const record *record) {
  return record->kind == RECORD_NUMBERS && record->tokens == 1 && record->width <= 2 &&
         !record->depth && !record->label;
}

static bool is_pair(const record *record) {
  return record->kind == RECORD_NUMBERS && record->tokens == 2 && record->count == 2 &&
         strspn(record->marks, NUMBER_MARKS) == 2;
}

int spacing_below(board_reader *reader, bool is_entry(const record *)) {
  const bool goes_on = is_entry(PEEK(1)) && !(is_entry(PEEK(2)) && PEEK(2)->gap < PEEK(1)->gap);
  return goes_on ? PEEK(1)->gap : 0;
}

static void add_number(list *list, int number) {
  list->least = list->count ? NQ_MIN(list->least, number) : number;
  list->most = list->count ? NQ_MAX(list->most, number) : number;
  list->numbers[list->count++] = number;
}

// The next record's numbers and, if it is an entry, those of the entries that go with it: its
// siblings, or else those on the evenly spaced lines below.
static void gather(board_reader *reader, list *list, bool is_entry(const record *)) {
  const record *const first = PEEK(0);
  const bool is_downward = is_entry(first) && first->depth < 2 && !PEEK(1)->is_sibling;
  list->spacing = is_downward ? spacing_below(reader, is_entry) : -1;
  list->records = list->count = list->least = list->most = 0;
  const record *entry = first;
  do {
    if (is_downward && entry->is_digits)
      add_number(list, entry->value);
    else
      for (int i = 0; i < entry->count; i++) add_number(list, entry->numbers[i]);
    list->records++;
    entry = !is_entry(first) ? first : is_downward ? PEEK(list->records) : GLANCE(list->records);
  } while (is_entry(entry) && entry->depth == first->depth &&
           (is_downward ? entry->gap == list->spacing : entry->is_sibling));
}

// False if the line is clearly no entry of the list, however mistyped.
static bool may_be_entry(board_reader *reader, const record *line, bool may_be_figure) {
  const char *const text = line->opening;
  const bool is_short = strlen(text) < (strpbrk(text, DIGITS) && !strchr(text, ' ') ? 7 : 5);
  if (line->is_digits && line->label > BARE_LABEL && !is_short) return false;
  if (line->is_digits)
    return !may_be_figure || *text == '0' || strspn(text, "01234") == 3; // a board
  switch (line->kind) {
  case RECORD_END: return *reader->records.source.error && line != PEEK(-1);
  case RECORD_TITLE: return is_short || (PEEK(0)->depth && strpbrk(text, "()"));
  case RECORD_SQUARES: return line->tokens == 1;
  case RECORD_NUMBERS:
  case RECORD_CELLS: return line->tokens < 4 && !line->is_sibling;
  default: return strlen(text) < 3 && !(strcmp(text, ",") == 0 && is_pair(PEEK(0)));
  }
}

// Nothing marks the ends of a downward list. Returns the records that the list takes, or REFUSED.
static int check_ends(board_reader *reader, const list *list, const position *read) {
  if (list->records == LOOKAHEAD) return REFUSE(reader, TOO_LARGE);
  if (list->spacing < 0) return list->records;
  const record *const before = PEEK(-1), *const after = PEEK(list->records), *doubt = NULL;
  const bool is_full = read->n > 3 && position_queens(read) >= read->n;
  const bool is_size = reader->n ? before->value == reader->n : PEEK(0)->kind == RECORD_SQUARES;
  if (after->gap <= list->spacing && may_be_entry(reader, after, is_full)) doubt = after;
  if (PEEK(0)->gap <= list->spacing && may_be_entry(reader, before, is_full || is_size))
    doubt = before;
  if (!doubt) return list->records;
  return REFUSE(doubt, "this may be part of the list beside it; set it apart with a blank line");
}

#define NOT_QUEENS "these are called blocks, but a list holds queens; give them with --block"

int parse_squares(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  if (first->kind != RECORD_SQUARES || !has_only(first->marks, "s |")) return OTHER_SPELLING;
  if (strcasestr(first->opening, "block")) return REFUSE(first, NOT_QUEENS);
  list list;
  gather(reader, &list, is_lone_square);
  int least_size = list.most / 64;
  for (int i = 0; i < list.count; i++) least_size = NQ_MAX(least_size, list.numbers[i] % 64 + 1);
  if (least_size > NQ_MAX_N) return REFUSE(first, TOO_LARGE);
  if (reader->n && least_size > reader->n)
    return REFUSE(first, "these squares need a board of %d, not %d", least_size, reader->n);
  reader->size_is_unknown = !reader->n && list.count < least_size;
  position->n = reader->n ? reader->n : least_size;
  for (int i = 0; i < list.count; i++)
    position->queens[position->n - list.numbers[i] / 64] |= 1U << list.numbers[i] % 64;
  return check_ends(reader, &list, position);
}

// A 0 or an empty row shows that the numbers count from 0, and an n that they count from 1.
static int base_of(const board_reader *reader, const list *list) {
  return reader->base != BASE_UNKNOWN ? reader->base : list->least > 0;
}

// REFUSED unless the numbers fit the board and show their base.
static int check_range(board_reader *reader, const list *list, int n, int lowest) {
  const int base = base_of(reader, list);
  if (n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (list->least < lowest)
    return REFUSE(reader, "%d is off the board, which counts from %d", list->least, base);
  if (list->most >= n + base)
    return REFUSE(reader, "%d row%s, but a %scolumn %d%s", n, n == 1 ? "" : "s",
                  lowest < 0 ? "" : "row or ", list->most,
                  list->most == n ? "; if the columns count from 1, give --base 1" : "");
  if (reader->base == BASE_UNKNOWN && list->least > 0 && list->most < n)
    return REFUSE(reader, "the columns could count from 0 or from 1; give --base 0 or --base 1");
  return 0;
}

// Why the pairs may not be what they seem, or NULL.
static const char *doubt_of_pairs(board_reader *reader, const list *list, int n) {
  const record *const first = PEEK(0), *const next =
                                           first->tokens > 2 ? first : GLANCE(list->records);
  const int queens = list->count / 2;
  if (next != first && (first->is_sibling || next->is_sibling || IS_CUT_SHORT(first, next)))
    return "these pairs are mixed with other lists";
  if (strcasestr(first->opening, "block")) return NOT_QUEENS;
  if (!strncasecmp(reader->first_title.opening, "col", strlen("col")))
    return "the heading puts the column first, but pairs are (row, column)";
  if (!first->depth && first->tokens == 4) return "these may be two pairs or four columns";
  if (!first->depth && queens < n && list->numbers[0] == n && list->numbers[1] == queens - 1)
    return "this may be a pair, or the size and the number of queens";
  return NULL;
}

int parse_pairs(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  const bool is_in_twos =
      first->kind == RECORD_NUMBERS && !first->commas[0] && 2 * first->commas[1] == first->width;
  if (!is_pair(first) && !is_in_twos) return OTHER_SPELLING;
  if (first->label > BARE_LABEL && !first->depth && first->numbers[1] > NQ_MAX_N)
    return TITLE; // "Total: 14,200"
  list list;
  gather(reader, &list, is_pair);
  const int queens = list.count / 2, base = base_of(reader, &list);
  // Lines of 0 and 1 are a grid, and two small numbers are the columns of a 2 x 2 board.
  const bool is_tiny = list.records > 1 ? list.most < 2
                                        : list.spacing == 0 && list.most < 3 && reader->n <= 2 &&
                                              PEEK(1)->kind != RECORD_NUMBERS;
  if (is_tiny && !isalpha((unsigned char)*first->opening)) return OTHER_SPELLING;
  const int n = position->n = reader->n ? reader->n : NQ_MAX(queens, list.most + 1 - base);
  const char *const doubt = doubt_of_pairs(reader, &list, n);
  if (doubt) return REFUSE(first, "%s", doubt);
  if (check_range(reader, &list, n, base)) return REFUSED;
  reader->size_is_unknown = !reader->n && queens < n;
  for (int i = 0; i < list.count; i += 2)
    position->queens[list.numbers[i] - base] |= 1U << (list.numbers[i + 1] - base);
  return check_ends(reader, &list, position);
}

int parse_columns(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  if (first->kind != RECORD_NUMBERS) return OTHER_SPELLING;
  const int unbroken = (int)strspn(first->marks + (*first->marks == '|'), NUMBER_MARKS);
  if (unbroken < first->count)
    return REFUSE(first, "item %d is blank; an empty row is -1", unbroken + 1);
  list list;
  gather(reader, &list, is_lone_column);
  const int n = position->n = list.count, base = base_of(reader, &list);
  if ((n == 9 || n == 16 || n == 25) && list.least == 0 && list.most == 1)
    return REFUSE(first, "these %d bits may be a grid; write each row on a line of its own", n);
  if (check_range(reader, &list, n, -1)) return REFUSED;
  uint32_t used = 0;
  for (int row = 0; row < n; row++)
    if (list.numbers[row] >= base) used |= position->queens[row] = 1U << (list.numbers[row] - base);
  if (list.records > 8 && list.least >= base && 2 * nq_popcount(used) <= n + 1)
    return REFUSE(first, "these may be several boards; part them with blank lines");
  return check_ends(reader, &list, position);
}
