#include "formats/reader.h"

#include "formats/csplib.h"
#include "formats/grid.h"
#include "formats/lists.h"
#include "util/bits.h"

#include <ctype.h>

void reader_open(board_reader *reader, FILE *file, int n, int base, const char *queen) {
  *reader = (board_reader){
      .records = {.source.file = file, .queen = queen, .rest = ""}, .n = n, .base = base};
}

// Beside such a line, a short title may be one like it that was mistyped.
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
  const bool is_long = *number->marks == '0' || (digits > 3 && reader->size <= 10);
  const bool is_like_last = reader->is_terse && is_terse(number) && digits == reader->size &&
                            (uint64_t)seen >> digits < 2;
  if (is_like_last || (is_long && !number->has_label)) return false;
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
