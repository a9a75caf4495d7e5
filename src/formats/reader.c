// Offers each record to the spellings in turn. What none of them takes is an error, unless it is a
// rule or a title.
#include "formats/spellings.h"

#include <stdlib.h>

// "Solution [1]", "Total: 14,200" and "Queen: Q" are titles, although they parse.
static bool is_named_value(const record *record) {
  if (record->label <= BARE_LABEL || record->is_digits || record->is_json) return false;
  if (record->count == 1) return *record->marks != 's' && record->depth < 2;
  return record->count == 2 && has_marks(record, NUMBERS) && record->numbers[1] > NQ_MAX_N;
}

// "[.][Q][.][.]", "Q_1 = 1" and a stray mark must not pass for 1 x 1 boards.
static bool is_stray_value(board_reader *reader) {
  const record *const value = PEEK(0), *const before = PEEK(-1), *const after = GLANCE(1);
  if (value->depth) return value->is_sibling || after->is_sibling || value->line == before->line;
  return value->label || (!value->gap && before->kind && before->kind != RECORD_TITLE) ||
         (after->is_digits ? after->count < 3 : is_row(after) && !after->gap);
}

static int parse_next(board_reader *reader, position *position) {
  static spelling *const spellings[] = {parse_csplib,  parse_column_numbers, parse_fen,
                                        parse_squares, parse_pairs,          parse_grid,
                                        parse_columns};
  const record *const first = PEEK(0);
  if (first->kind == RECORD_RULE) return LAYOUT;
  if (first->kind == RECORD_TITLE || is_named_value(first)) return TITLE;
  if (first->count == MOST_ITEMS && !is_faint(first)) return REFUSE(first, TOO_LARGE);
  for (size_t i = 0; i < NQ_LENGTH(spellings); i++) {
    const int taken = spellings[i](reader, position);
    if (taken && taken != LAYOUT && spellings[i] != parse_grid) reader->grid_spacing = -1;
    if (taken > 0 && position->n == 1 && i && is_stray_value(reader))
      return REFUSE(first, "this is one value, not a board");
    if (taken) return taken;
  }
  return is_faint(first) ? LAYOUT : REFUSE(first, "this is no board; begin a title with #");
}

bool read_position(board_reader *reader, position *position) {
  record_source *const records = &reader->records;
  int faint = 0; // such lines that were passed over together
  for (const record *first; (first = PEEK(0))->kind != RECORD_END; records->taken++) {
    *position = (struct position){0};
    reader->line = first->line;
    reader->size_is_unknown = false;
    const int taken = parse_next(reader, position);
    if (taken == REFUSED) return false;
    if (taken > 0) {
      records->taken += (size_t)taken;
      return (reader->size = position->n);
    }
    if (taken == TITLE && !reader->titles++) reader->first_title = *first;
    if (taken == TITLE) faint = 0, reader->grid_spacing = -1;
    if (is_faint(first) && ++faint > 2 &&
        (strpbrk(first->marks, "-_") || first->count != PEEK(-1)->count))
      return refuse(&records->source, first->line, "these lines may be a damaged empty grid");
  }
  return !reader->size && records->taken &&
         refuse(&records->source, reader->first_title.line, "nothing in it is a board");
}

bool read_only_position(const char *text, position *only, char error[ERROR_SIZE]) {
  board_reader *const reader = calloc(1, sizeof *reader);
  if (!reader) return !strcpy(error, "out of memory");
  line_source *const source = &reader->records.source;
  reader->base = BASE_UNKNOWN;
  source->file = -1;
  source->end = strchr(source->at = text, '\0');
  if (!read_position(reader, only) || read_position(reader, &(position){0}))
    refuse(source, 0, "there must be one board");
  strcpy(error, source->error);
  free(reader);
  return !*error;
}
