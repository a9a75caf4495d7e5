#include "formats/reader.h"

#include "formats/csplib.h"
#include "formats/grid.h"
#include "util/bits.h"

#include <ctype.h>

#define REFUSE(reader, ...) refuse(&(reader)->records.source, (reader)->line, __VA_ARGS__)

void reader_open(board_reader *reader, FILE *file, int n, int base, const char *queen) {
  *reader = (board_reader){
      .records = {.source.file = file, .queen = queen, .rest = ""}, .n = n, .base = base};
}

// ---- Lists ----

// Such lines in a row are a list that is written downwards. There 12 is one number, not two digits.
static bool is_single(const record *record, token_kind kind) {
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

static bool read_squares(board_reader *reader, record *list, position *position) {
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

static bool read_columns(board_reader *reader, record *list, position *position) {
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

static bool read_pairs(board_reader *reader, record *pairs, position *position) {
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
  reader->size_is_unknown = !reader->n && queens < position->n;
  for (int i = 0; i < pairs->count; i += 2)
    position->queens[pairs->numbers[i] - base] |= 1U << (pairs->numbers[i + 1] - base);
  return true;
}

// ---- FEN ----

static bool read_fen(board_reader *reader, token fen, position *position) {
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

// ---- Which spelling is it? ----

static bool is_terse(const record *record) {
  return strchr(record->marks, 's') || (record->tokens == 1 && record->first.kind == TOKEN_NUMBER);
}

// The length of a record that counts "0 1 2" or "1 2 3", and 0 for any other.
static int ruler_length(const record *record) {
  int length = 0, next = 0;
  for (int i = 0; i < record->count; i++) {
    if (is_one_of(record->marks[i], GAPS)) continue;
    if (!length++) next = record->marks[i] == '1';
    if (!is_one_of(record->marks[i], NUMBERS) || record->numbers[i] != next++) return 0;
  }
  return next > 2 && !record->depth ? length : 0;
}

// A ruler that touches a grid labels its columns. Any other is a list of columns.
static bool labels_a_grid(board_reader *reader, const record *ruler, grid *grid) {
  const int length = ruler_length(ruler);
  if (!length) return false;
  if (reader->is_grid && length == reader->size && (!ruler->after_blank_line || reader->is_spaced))
    return true;
  take_faint_rows(&reader->records, grid);
  const record *const next = peek_record(&reader->records);
  return is_row(next) && next->count >= length && next->count <= length + 2;
}

// A lone number may be a list of digits, as 2413 is, or a figure: a size, or a total.
static bool is_figure(board_reader *reader, const record *number) {
  if (number->tokens != 1 || number->depth || !has_marks(number, NUMBERS)) return false;
  if (isalpha((unsigned char)*number->first.text)) return true; // "None", or "False"
  const int digits = number->count;
  unsigned seen = 0;
  for (int i = 0; i < digits; i++) seen |= 1U << (number->numbers[i] & 15);
  const bool is_permutation =
      digits > 2 && digits <= 10 && seen >> (~seen & 1) == nq_low_bits(digits);
  if (is_permutation) return number->has_label && ruler_length(number);
  // Digits spell no board past 10 x 10, and no total up to there has more than three.
  const bool is_long = *number->marks == '0' || (digits > 3 && reader->size <= 10) ||
                       (reader->is_terse && digits == reader->size);
  if (is_long && !number->has_label) return false;
  const record *const next = peek_record(&reader->records);
  if (is_single(number, TOKEN_NUMBER) && is_single(next, TOKEN_NUMBER)) return false;
  if (is_row(number) && next->tokens == 1 && next->count == digits &&
      next->has_label == number->has_label)
    return false;
  return number->has_label || reader->size || next->kind != RECORD_END;
}

static bool read_items(board_reader *reader, record *first, grid *grid, bool has_ruler,
                       position *position) {
  const bool touches_grid = reader->is_grid && !first->after_blank_line;
  reader->is_grid = false;
  if (strchr(first->marks, 's')) return read_squares(reader, first, position);
  // Two small numbers alone are the columns of a 2 x 2 board.
  if (first->is_in_twos || (is_pair(first) && !has_ruler &&
                            (first->depth > 1 || isalpha((unsigned char)*first->opening) ||
                             NQ_MAX(first->numbers[0], first->numbers[1]) > 2 ||
                             is_pair(peek_record(&reader->records)))))
    return read_pairs(reader, first, position);
  if (!is_row(first)) return read_columns(reader, first, position);
  if (read_grid(&reader->records, grid, first, position)) {
    reader->line = grid->rows->line;
    reader->is_spaced = grid->is_spaced;
    if (grid->has_odd_blocks && !reader->odd_blocks_line) reader->odd_blocks_line = reader->line;
    return reader->is_grid = true;
  }
  if (touches_grid) return REFUSE(reader, EXTRA_ROW);
  if (has_ruler || !has_marks(first, NUMBERS))
    return REFUSE(reader, "the grid has 1 row, but %d columns", first->count);
  return !*reader->records.source.error && read_columns(reader, first, position);
}

// Skips what is no board, and reads the next one.
static bool read_next(board_reader *reader, position *position) {
  record_source *const records = &reader->records;
  grid grid;
  grid.count = 0;
  for (bool has_ruler = false; !*records->source.error;) {
    const grid_row *const empty = take_faint_rows(records, &grid);
    if (empty) {
      *position = (struct position){.n = empty->width};
      reader->line = empty->line;
      return true;
    }
    record first = *peek_record(records);
    if (first.kind == RECORD_END) break;
    if (first.line_kind != LINE_STATEMENT) {
      take_record(records);
    } else if (read_csplib(records, position)) {
      reader->line = first.line;
      return true;
    }
    if (first.line_kind == LINE_DOUBTFUL && (reader->is_terse || is_terse(peek_record(records))))
      return refuse(&records->source, first.line,
                    "'%s' may be a damaged board; begin a title with #", first.opening);
    if (first.kind == RECORD_PROSE || is_figure(reader, &first)) {
      skip_record(records, &first);
      reader->is_grid = has_ruler = false;
      grid.count = 0;
    } else if (labels_a_grid(reader, &first, &grid)) {
      has_ruler = !reader->is_grid;
    } else {
      reader->line = first.line;
      reader->is_terse = is_terse(&first);
      return first.kind == RECORD_FEN ? read_fen(reader, first.first, position)
                                      : read_items(reader, &first, &grid, has_ruler, position);
    }
  }
  return false;
}

bool read_position(board_reader *reader, position *position) {
  record_source *const records = &reader->records;
  reader->size_is_unknown = false;
  if (peek_record(records)->kind == RECORD_END) return false;
  if (!read_next(reader, position))
    return !reader->line &&
           refuse(&records->source, records->first_skipped.line, "nothing in it is a board");
  reader->size = position->n;
  return !*records->source.error;
}
