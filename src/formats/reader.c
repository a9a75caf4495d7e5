#include "formats/reader.h"

#include "formats/csplib.h"
#include "formats/grid.h"
#include "util/bits.h"

#include <ctype.h>
#include <string.h>

#define REFUSE(reader, ...) refuse(&(reader)->records.source, (reader)->line, __VA_ARGS__)

void reader_open(board_reader *reader, FILE *file, int n, int base) {
  *reader = (board_reader){.records.source.file = file, .n = n, .base = base};
}

static bool refuse_size(board_reader *reader) {
  return refuse_large_board(&reader->records.source, reader->line);
}

// ---- Lists ----

static bool is_single(const record *record, token_kind kind) {
  return record->kind == RECORD_ITEMS && record->tokens == 1 && record->first.kind == kind &&
         !record->depth && !(record->kinds & GAPS) &&
         (kind != TOKEN_NUMBER || record->first.length <= 2);
}

// A list may be written downwards, an item to a line. There 12 is one number, not two digits.
static void take_rest_of_list(board_reader *reader, record *list, token_kind kind) {
  record_source *const records = &reader->records;
  if (!is_single(list, kind) || !is_single(peek_record(records), kind)) return;
  list->items[0] = token_item(list->first);
  for (list->count = 1; list->count < MOST_ITEMS && is_single(peek_record(records), kind);
       take_record(records))
    list->items[list->count++] = token_item(peek_record(records)->first);
}

static bool read_squares(board_reader *reader, record *list, position *position) {
  take_rest_of_list(reader, list, TOKEN_SQUARE);
  int squares = 0, least_size = 1;
  for (int i = 0; i < list->count; i++) {
    const item square = list->items[i];
    if (is_one_of(square, GAPS)) continue;
    if (square.kind != ITEM_SQUARE || square.number < 1)
      return REFUSE(reader, "item %d is not a square such as b4", squares + 1);
    least_size = NQ_MAX(least_size, NQ_MAX(square.number, square.file + 1));
    list->items[squares++] = square;
  }
  if (least_size > NQ_MAX_N) return refuse_size(reader);
  if (reader->n && least_size > reader->n)
    return REFUSE(reader, "these squares need a board of %d, not %d", least_size, reader->n);

  // A queen for every rank shows the size.
  reader->size_is_unknown = !reader->n && squares < least_size;
  *position = (struct position){.n = reader->n ? reader->n : least_size};
  for (int i = 0; i < squares; i++)
    position->queens[position->n - list->items[i].number] |= 1U << list->items[i].file;
  return true;
}

// A 0 or an empty row shows that the columns count from 0, and a column n that they count from 1.
static bool find_base(board_reader *reader, const record *list, int *base) {
  int least = INT32_MAX, most = INT32_MIN;
  for (int i = 0; i < list->count; i++) {
    least = NQ_MIN(least, list->items[i].number);
    most = NQ_MAX(most, list->items[i].number);
  }
  const int n = list->count;
  *base = reader->base != BASE_UNKNOWN ? reader->base : least > 0;
  if (least < -1) return REFUSE(reader, "%d is not a column; an empty row is -1", least);
  if (most >= n + *base)
    return REFUSE(reader, "%d row%s, but a column %d%s", n, n == 1 ? "" : "s", most,
                  most == n ? "; if the columns count from 1, give --base 1" : "");
  if (reader->base == BASE_UNKNOWN && least > 0 && most < n)
    return REFUSE(reader, "the columns could count from 0 or from 1; give --base 0 or --base 1");
  return true;
}

static bool read_columns(board_reader *reader, record *list, position *position) {
  take_rest_of_list(reader, list, TOKEN_NUMBER);
  int n = 0;
  for (int i = 0; i < list->count; i++) {
    const item column = list->items[i];
    if (is_one_of(column, NUMBERS))
      list->items[n++] = column;
    else if (!is_one_of(column, i + 1 == list->count ? GAPS : 1 << ITEM_TAB_GAP))
      return REFUSE(reader, "item %d fits neither a row of a grid nor a list of columns",
                    list->kinds & ~(NUMBERS | GAPS) ? first_misfit(list) + 1 : i + 1);
  }
  list->count = n;
  if (n > NQ_MAX_N) return refuse_size(reader);
  if (n == 2 && list->depth > 1)
    return REFUSE(reader, "pairs are not read; write squares, such as b4");

  *position = (struct position){.n = n};
  int base = 1; // a lone 1 is a queen in any base, since it is also a grid
  if ((n > 1 || list->items[0].number != 1) && !find_base(reader, list, &base)) return false;
  for (int row = 0; row < n; row++)
    if (list->items[row].number >= base)
      position->queens[row] = 1U << (list->items[row].number - base);
  return true;
}

// ---- FEN ----

static bool read_fen(board_reader *reader, token fen, position *position) {
  const char *at = fen.text, *const end = at + fen.length;
  *position = (struct position){.n = 1};
  for (int i = 0; i < fen.length; i++) position->n += at[i] == '/';
  if (position->n > NQ_MAX_N) return refuse_size(reader);
  for (int row = 0; row < position->n; row++, at++) {
    size_t column = 0;
    while (at < end && *at != '/') {
      if (isdigit((unsigned char)*at)) {
        column += (size_t)take_number(&at);
        continue;
      }
      const int mark = tolower((unsigned char)*at);
      if (!strchr("qx.", mark)) return REFUSE(reader, "'%c' is not a queen", *at);
      const uint32_t square = column < NQ_MAX_N ? 1U << column : 0;
      if (mark == 'q') position->queens[row] |= square;
      if (mark == 'x') position->blocks[row] |= square;
      column++;
      at++;
    }
    if (column != (size_t)position->n)
      return REFUSE(reader, "rank %d has %zu squares, not %d", position->n - row, column,
                    position->n);
  }
  return true;
}

// ---- Which spelling is it? ----

// The length of a record that counts "0 1 2" or "1 2 3", and 0 for any other.
static int ruler_length(const record *record) {
  int length = 0, next = 0;
  for (int i = 0; i < record->count; i++) {
    const item item = record->items[i];
    if (is_one_of(item, GAPS)) continue;
    if (!length) next = item.number == 1;
    if (!is_one_of(item, NUMBERS) || item.number != next++) return 0;
    length++;
  }
  return next > 2 ? length : 0;
}

// A ruler that touches a grid labels its columns. Any other is a list of columns.
static bool labels_a_grid(board_reader *reader, const record *ruler, faint_rows *faint) {
  const int length = ruler_length(ruler);
  if (!length) return false;
  if (length == reader->grid_above && (!ruler->after_blank_line || reader->grid_is_spaced))
    return true;
  take_faint_rows(&reader->records, faint);
  const record *const next = peek_record(&reader->records);
  return is_row(next) && next->count >= length && next->count <= length + 2;
}

static bool read_items(board_reader *reader, record *first, const faint_rows *above,
                       position *position) {
  const bool touches_grid = reader->grid_above && !first->after_blank_line;
  reader->grid_above = 0;
  if (first->kinds & 1 << ITEM_SQUARE) return read_squares(reader, first, position);
  if (!is_row(first)) return read_columns(reader, first, position);
  const grid_outcome outcome = read_grid(&reader->records, above, first, position);
  if (outcome.kind == GRID_READ) {
    reader->line = outcome.line;
    reader->grid_above = position->n;
    reader->grid_is_spaced = outcome.is_spaced;
  }
  if (outcome.kind != GRID_ONE_ROW) return outcome.kind == GRID_READ;
  if (touches_grid) return refuse_extra_row(&reader->records.source, first->line);
  if (first->kinds & ~NUMBERS)
    return REFUSE(reader, "the grid has 1 row, but %d columns", first->count);
  return read_columns(reader, first, position);
}

bool read_position(board_reader *reader, position *position) {
  record_source *const records = &reader->records;
  reader->size_is_unknown = false;
  faint_rows faint = {0};
  if (peek_record(records)->kind == RECORD_END) return false;
  for (;;) {
    const faint_style *const empty = take_faint_rows(records, &faint);
    if (empty) {
      reader->line = empty->line;
      *position = (struct position){.n = empty->width};
      return true;
    }
    record first = *peek_record(records);
    take_record(records);
    if (first.kind == RECORD_END) break;
    if (first.kind == RECORD_TITLE) {
      reader->grid_above = 0;
      faint = (faint_rows){0};
    } else if (first.kind != RECORD_ITEMS || !labels_a_grid(reader, &first, &faint)) {
      reader->line = first.line;
      const bool read = first.kind == RECORD_FEN ? read_fen(reader, first.first, position)
                        : first.kind == RECORD_LETTING
                            ? read_csplib(records, position)
                            : read_items(reader, &first, &faint, position);
      return read && !*records->source.error;
    }
  }
  return !reader->line && refuse(&records->source, 0, "nothing in it is a board");
}
