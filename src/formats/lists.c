#include "formats/lists.h"

#include "formats/grid.h"
#include "util/bits.h"

#include <ctype.h>

// ---- Squares and columns ----

bool is_single(const record *record, token_kind kind) {
  return record->tokens == 1 && record->first.kind == kind && !record->depth &&
         record->count <= 2 && !strpbrk(record->marks, GAPS) &&
         (kind == TOKEN_SQUARE || !record->has_label);
}

static void take_rest_of_list(record_source *records, record *list, token_kind kind) {
  if (!is_single(list, kind) || !is_single(peek_record(records), kind)) return;
  list->count = 0;
  for (token item = list->first; list->count < MOST_ITEMS - 1;
       item = records->next.first, take_record(records)) {
    if (kind == TOKEN_SQUARE) add_item(list, 's', item.file);
    add_item(list, kind == TOKEN_SQUARE ? 's' : 'n', item.number);
    if (!is_single(peek_record(records), kind)) break;
  }
}

bool read_squares(board_reader *reader, record *list, position *position) {
  take_rest_of_list(&reader->records, list, TOKEN_SQUARE);
  int squares = 0, least_size = 1;
  for (int i = 0; (i += (int)strspn(list->marks + i, GAPS)) < list->count; i += 2, squares++) {
    if (list->marks[i] != 's' || list->numbers[i + 1] < 1)
      return REFUSE(reader, "item %d is not a square such as b4", squares + 1);
    least_size = NQ_MAX(least_size, NQ_MAX(list->numbers[i] + 1, list->numbers[i + 1]));
  }
  if (least_size > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (reader->n && least_size > reader->n)
    return REFUSE(reader, "these squares need a board of %d, not %d", least_size, reader->n);

  // A queen for every rank shows the size.
  reader->size_is_unknown = !reader->n && squares < least_size;
  *position = (struct position){.n = reader->n ? reader->n : least_size};
  for (int i = 0; (i += (int)strspn(list->marks + i, GAPS)) < list->count; i += 2)
    position->queens[position->n - list->numbers[i + 1]] |= 1U << list->numbers[i];
  return true;
}

// A 0 or an empty row shows that the numbers count from 0, and an n that they count from 1. An n
// of 0 becomes the smallest size that has room for them all, and a row for each pair.
static bool find_base(board_reader *reader, const record *list, int *n, int *base) {
  int least = INT32_MAX, most = INT32_MIN;
  for (int i = 0; i < list->count; i++) {
    least = NQ_MIN(least, list->numbers[i]);
    most = NQ_MAX(most, list->numbers[i]);
  }
  *base = reader->base != BASE_UNKNOWN ? reader->base : least > 0;
  if (!*n) *n = NQ_MAX(list->count / 2, most + 1 - *base);
  if (*n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (list->is_in_twos && least < *base)
    return REFUSE(reader, "%d is off the board, which counts from %d", least, *base);
  if (least < -1) return REFUSE(reader, "%d is not a column; an empty row is -1", least);
  if (most >= *n + *base)
    return REFUSE(reader, "%d row%s, but a %scolumn %d%s", *n, *n == 1 ? "" : "s",
                  list->is_in_twos ? "row or " : "", most,
                  most == *n ? "; if the columns count from 1, give --base 1" : "");
  if (reader->base == BASE_UNKNOWN && least > 0 && most < *n)
    return REFUSE(reader, "the columns could count from 0 or from 1; give --base 0 or --base 1");
  return true;
}

bool read_columns(board_reader *reader, record *list, position *position) {
  take_rest_of_list(&reader->records, list, TOKEN_NUMBER);
  int n = 0;
  for (int i = 0; i < list->count; i++)
    if (is_one_of(list->marks[i], NUMBERS))
      list->numbers[n++] = list->numbers[i];
    else if (list->marks[i] != '\t' && list->marks[i + (int)strspn(list->marks + i, GAPS)])
      return REFUSE(reader, "item %d fits neither a row of a grid nor a list of columns",
                    has_marks(list, NUMBERS GAPS) ? i + 1 : first_misfit(list) + 1);
  if ((n == 9 || n == 16 || n == 25) && has_marks(list, "01") && !has_marks(list, "0") &&
      !has_marks(list, "1"))
    return REFUSE(reader, "these %d bits may be a grid; write each row on a line of its own", n);

  list->count = n;
  int base = 1; // a lone 1 is a queen in any base, since it is also a grid
  if ((n > 1 || list->numbers[0] != 1) && !find_base(reader, list, &n, &base)) return false;
  *position = (struct position){.n = n};
  for (int row = 0; row < n; row++)
    if (list->numbers[row] >= base) position->queens[row] = 1U << (list->numbers[row] - base);
  return true;
}

// ---- Pairs ----

// One board's pairs share their brackets, or else their line, or else have a line each.
static void take_rest_of_pairs(record_source *records, record *pairs) {
  pairs->marks[pairs->count = 2] = '\0';
  const record *next = peek_record(records);
  const bool in_one_line = next->line == pairs->line, is_spaced = next->after_blank_line;
  for (; pairs->count < MOST_ITEMS - 1 && is_pair(next) && next->depth == pairs->depth;
       take_record(records), next = peek_record(records)) {
    if (pairs->depth > 1
            ? next->begins_list
            : (next->line == pairs->line) != in_one_line || next->after_blank_line != is_spaced)
      break;
    if (pairs->count == 4 && has_marks(pairs, "01") && has_marks(next, "01")) break; // 2 x 2 grids
    for (int i = 0; i < 2; i++) add_item(pairs, 'n', next->numbers[i]);
  }
}

bool read_pairs(board_reader *reader, record *pairs, position *position) {
  if (!pairs->is_in_twos) take_rest_of_pairs(&reader->records, pairs);
  *position = (struct position){.n = 2};
  if (pairs->count == 4 && has_marks(pairs, "01") && !isalpha((unsigned char)*pairs->opening)) {
    for (int i = 0; i < 4; i++) position->queens[i / 2] |= (uint32_t)pairs->numbers[i] << i % 2;
    return reader->is_grid = true;
  }
  const int queens = pairs->count / 2;
  int base = 0;
  position->n = reader->n;
  pairs->is_in_twos = true;
  if (!find_base(reader, pairs, &position->n, &base)) return false;
  if (!pairs->depth && queens < position->n && pairs->numbers[0] == position->n &&
      pairs->numbers[1] == queens - 1)
    return REFUSE(reader, "this may be a pair, or the size and the number of queens");
  if (!strncasecmp(reader->records.first_skipped.opening, "col", 3))
    return REFUSE(reader, "the heading puts the column first, but pairs are (row, column)");
  reader->size_is_unknown = !reader->n && queens < position->n;
  for (int i = 0; i < pairs->count; i += 2)
    position->queens[pairs->numbers[i] - base] |= 1U << (pairs->numbers[i + 1] - base);
  return true;
}

// ---- FEN ----

bool read_fen(board_reader *reader, token fen, position *position) {
  const char *at = fen.text, *const end = at + fen.length;
  *position = (struct position){.n = 1};
  for (int i = 0; i < fen.length; i++) position->n += at[i] == '/';
  if (position->n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  for (int row = 0; row < position->n; row++, at++) {
    size_t column = 0;
    while (at < end && *at != '/') {
      if (isdigit((unsigned char)*at)) {
        column += (size_t)take_number(&at);
        continue;
      }
      const int mark = tolower((unsigned char)*at++);
      if (!strchr("qx.", mark)) return REFUSE(reader, "'%c' is not a queen", at[-1]);
      const uint32_t square = column < NQ_MAX_N ? 1U << column : 0;
      if (mark != '.') (mark == 'q' ? position->queens : position->blocks)[row] |= square;
      column++;
    }
    if (column != (size_t)position->n)
      return REFUSE(reader, "rank %d has %zu squares, not %d", position->n - row, column,
                    position->n);
  }
  return true;
}
