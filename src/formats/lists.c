// Boards that are listed: squares, pairs or columns, across or with an entry to a line.
#include "formats/spellings.h"

#include <ctype.h>

typedef struct {
  int records, spacing; // the blank lines between them
  bool is_downward;
  int count, least, most;
  uint64_t seen;
  int numbers[MOST_ITEMS];
} list;

static bool is_lone_square(const record *record) {
  return has_marks(record, "s") && record->count == 1 && !record->depth;
}

static bool is_lone_column(const record *record) {
  return has_marks(record, NUMBERS) && record->tokens == 1 && record->count <= 2 &&
         !record->depth && !record->label;
}

static bool is_pair(const record *record) {
  return record->kind == RECORD_ITEMS && record->tokens == 2 && strspn(record->marks, NUMBERS) == 2;
}

// The next record's numbers and, if it is an entry, those of the entries that go with it: its
// siblings, or else those on the evenly spaced lines below.
static void gather(board_reader *reader, list *list, bool is_entry(const record *)) {
  const record *const first = PEEK(0);
  const bool is_downward = list->is_downward =
      is_entry(first) && first->depth < 2 && !PEEK(1)->is_sibling;
  const bool is_even =
      is_downward && is_entry(PEEK(1)) && (!is_entry(PEEK(2)) || PEEK(2)->gap >= PEEK(1)->gap);
  list->spacing = is_even ? PEEK(1)->gap : 0;
  for (list->records = 1; is_entry(first); list->records++) {
    const record *const next = is_downward ? PEEK(list->records) : GLANCE(list->records);
    if (!is_entry(next) || next->depth != first->depth) break;
    if (is_downward ? next->gap != list->spacing : !next->is_sibling) break;
  }
  list->seen = list->count = 0;
  list->most = -(list->least = INT16_MAX);
  for (int i = 0; i < list->records; i++)
    for (int item = 0, whole = list->records > 1 && PEEK(i)->is_digits;
         item < (whole ? 1 : PEEK(i)->count); item++) {
      if (strchr(" |", PEEK(i)->marks[item])) continue;
      const int number = list->numbers[list->count++] =
          whole ? PEEK(i)->value : PEEK(i)->numbers[item];
      list->seen |= UINT64_C(1) << (number & 63);
      list->least = NQ_MIN(list->least, number);
      list->most = NQ_MAX(list->most, number);
    }
}

// True unless the line is clearly something other than an entry of the list, mistyped.
static bool may_be_entry(board_reader *reader, const record *line, const position *read) {
  const char *const text = line->opening;
  const bool is_full = read->n > 3 && position_queens(read) >= read->n;
  const bool is_size =
      reader->n ? line->value == reader->n : line->value > read->n && *PEEK(0)->marks == 's';
  if (line->kind == RECORD_END) return *reader->records.source.error;
  if (line->is_digits && *line->marks != '0')
    return !(is_full || is_size || line->label > BARE_LABEL);
  if (line->kind == RECORD_TITLE)
    return strlen(text) < (strpbrk(text, DIGITS) && !strchr(text, ' ') ? 7 : 5) ||
           (PEEK(0)->depth && strpbrk(text, "()"));
  if (*line->marks == 's' && line->tokens > 1) return false;
  return line->tokens ? line->tokens < 4 && !line->is_sibling
                      : line->kind != RECORD_FEN && strlen(text) < 3;
}

// Nothing marks the ends of a downward list. Returns the records that the list takes, or REFUSED.
static int check_ends(board_reader *reader, const list *list, const position *read) {
  if (list->records == LOOKAHEAD) return REFUSE(reader, TOO_LARGE);
  for (int end = 0; list->is_downward && end <= list->records; end += list->records) {
    const record *const line = PEEK(end ? end : -1);
    if (PEEK(end)->gap <= list->spacing && (end || line->kind) && may_be_entry(reader, line, read))
      return REFUSE(line, "this may be part of the list beside it; set it apart with a blank line");
  }
  return list->records;
}

#define NOT_QUEENS "these are called blocks, but a list holds queens; give them with --block"

int parse_squares(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  if (!has_marks(first, "s |") || !first->tokens) return 0;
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
  if (n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (list->least < lowest)
    return REFUSE(reader, "%d is off the board, which counts from %d", list->least,
                  base_of(reader, list));
  if (list->most >= n + base_of(reader, list))
    return REFUSE(reader, "%d row%s, but a %scolumn %d%s", n, n == 1 ? "" : "s",
                  lowest < 0 ? "" : "row or ", list->most,
                  list->most == n ? "; if the columns count from 1, give --base 1" : "");
  if (reader->base == BASE_UNKNOWN && list->least > 0 && list->most < n)
    return REFUSE(reader, "the columns could count from 0 or from 1; give --base 0 or --base 1");
  return 0;
}

int parse_pairs(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  if (!is_pair(first) && !(first->is_in_twos && has_marks(first, NUMBERS))) return 0;
  list list;
  gather(reader, &list, is_pair);
  const int queens = list.count / 2, *const numbers = list.numbers, base = base_of(reader, &list);
  // Lines of 0 and 1 are a grid, and two small numbers are the columns of a 2 x 2 board.
  const bool is_plain = !first->is_in_twos && !isalpha((unsigned char)*first->opening);
  if (is_plain &&
      (queens > 1 ? list.most < 2 : list.most < 3 && first->depth < 2 && reader->n <= 2))
    return 0;
  const record *const next = first->is_in_twos ? first : GLANCE(list.records);
  const bool is_cut_short = next->kind == RECORD_END && *reader->records.source.error &&
                            (next->depth || next->line == first->line);
  if (!first->is_in_twos && (first->is_sibling || next->is_sibling || is_cut_short))
    return REFUSE(first, "these pairs are mixed with other lists");
  if (strcasestr(first->opening, "block")) return REFUSE(first, NOT_QUEENS);
  if (!strncasecmp(reader->first_title.opening, "col", strlen("col")))
    return REFUSE(first, "the heading puts the column first, but pairs are (row, column)");
  const int n = position->n = reader->n ? reader->n : NQ_MAX(queens, list.most + 1 - base);
  if (!first->depth && first->is_in_twos && queens == 2)
    return REFUSE(first, "these may be two pairs or four columns; put pairs in brackets");
  if (!first->depth && queens < n && numbers[0] == n && numbers[1] == queens - 1)
    return REFUSE(first, "this may be a pair, or the size and the number of queens");
  if (check_range(reader, &list, n, base)) return REFUSED;
  reader->size_is_unknown = !reader->n && queens < n;
  for (int i = 0; i < list.count; i += 2)
    position->queens[numbers[i] - base] |= 1U << (numbers[i + 1] - base);
  return check_ends(reader, &list, position);
}

// A lone number may be a board, as 2413 is, or a figure: a size, a total or a serial number. Digits
// spell no board past 10 x 10, and no total up to there has more than three.
static bool is_figure(const board_reader *reader, const record *number, const list *digits) {

  const bool differ = nq_popcount(digits->seen) == digits->count, is_long = digits->count > 3;
  if (number->label == WORDS_LABEL)
    return !is_long || !differ || digits->most > digits->count || reader->size > 10 ||
           strstr(number->opening, "123");
  if (number->label == BARE_LABEL || (*number->marks == '0' && !number->label)) return false;
  if (differ && digits->most <= digits->count + !is_long && digits->count > 2) return false;
  return !is_long || reader->size > 10;
}

int parse_columns(board_reader *reader, position *position) {
  const record *const first = PEEK(0);
  if (!has_marks(first, NUMBERS " |") || !first->tokens) return 0;
  const char *const marks = first->marks + (*first->marks == '|');
  if (!has_only(marks + strspn(marks, NUMBERS), " |"))
    return REFUSE(first, "item %zu is blank; an empty row is -1", strspn(marks, NUMBERS) + 1);
  list list;
  gather(reader, &list, is_lone_column);
  const int n = position->n = list.count;
  const bool is_alone = !reader->records.taken && n < 4 && !first->label && first->is_digits &&
                        PEEK(1)->kind == RECORD_END;
  if (first->is_digits && list.records == 1 && !is_alone && is_figure(reader, first, &list))
    return TITLE;
  if ((n == 9 || n == 16 || n == 25) && list.least == 0 && list.most == 1)
    return REFUSE(first, "these %d bits may be a grid; write each row on a line of its own", n);
  if (n == 1 && isalpha((unsigned char)*first->opening) && !first->label) return TITLE; // "None"
  if (list.records > 8 && n <= NQ_MAX_N && list.least >= 0 && 2 * nq_popcount(list.seen) <= n + 1)
    return REFUSE(first, "these may be several boards; part them with blank lines");
  if (n == 1 && list.most == 1) return (int)(*position->queens = 1); // a queen in any base
  if (check_range(reader, &list, n, -1)) return REFUSED;
  for (int row = 0, base = base_of(reader, &list); row < n; row++)
    if (list.numbers[row] >= base) position->queens[row] = 1U << (list.numbers[row] - base);
  return check_ends(reader, &list, position);
}
