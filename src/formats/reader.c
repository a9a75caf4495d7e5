// Offers each record to the spellings in turn. What none of them takes is an error, unless it is a
// rule, a title, a lone value such as a total, or the numbers of a grid's columns.
#include "formats/spellings.h"

#include <ctype.h>
#include <stdlib.h>

// How many of the numbers are one more than the one before. In a solution, none is.
static int count_steps(const record *list) {
  int steps = 0;
  for (int i = 1; i < list->count; i++)
    steps += list->numbers[i] > 0 && list->numbers[i] == list->numbers[i - 1] + 1;
  return steps;
}

// "1 2 3 4" against a grid labels its columns, and a list that is partly so may be that, mistyped.
static int skip_column_numbers(board_reader *reader) {
  const record *const list = PEEK(0);
  const int steps = list->kind == RECORD_NUMBERS ? count_steps(list) : 0;
  if (!steps || list->count < 3 || list->depth || list->label || is_row(list)) return 0;
  const bool is_in_order = steps == list->count - 1;
  if (!reader->size || list->gap > reader->grid_spacing) { // it is not below a grid
    int ahead = 1;
    while (GLANCE(ahead)->kind == RECORD_RULE || GLANCE(ahead)->kind == RECORD_FAINT) ahead++;
    const record *const row = GLANCE(ahead);
    if (!is_row(row) || row->depth || row->width < 3 || (!is_in_order && PEEK(1)->gap)) return 0;
    if (row->kind == RECORD_NUMBERS && !is_row(PEEK(ahead + 1)) &&
        PEEK(ahead + 1)->kind != RECORD_RULE)
      return 0;
  }
  return is_in_order ? LAYOUT
                     : REFUSE(list, "this may be part of the grid; set it apart with a blank line");
}

// Digits spell no board past 10 x 10, and no total up to there has more than three.
static bool digits_are_a_board(const board_reader *reader, const record *digits) {
  const int count = digits->count;
  unsigned seen = 0;
  for (int i = 0; i < count; i++) seen |= 1U << digits->numbers[i];
  const bool are_columns = nq_popcount(seen) == count && count > 2 && seen >> NQ_MAX(count, 4) < 2;
  if (digits->label == WORDS_LABEL) // "Answer: 1023" and "Seed: 1234" are not
    return are_columns && count > 3 && reader->size <= 10 && count_steps(digits) < count - 1;
  return are_columns || digits->label == BARE_LABEL || (*digits->marks == '0' && !digits->label) ||
         (count > 3 && reader->size <= 10);
}

// A size, a total, "None" or "Queen: Q" is a title. Otherwise one cell, alone, is a 1 x 1 board.
static int parse_lone_value(board_reader *reader, position *position) {
  const record *const value = PEEK(0);
  if (value->kind < RECORD_NUMBERS || (value->width > 1 && !value->is_digits))
    return OTHER_SPELLING;
  if (value->width > 2) return digits_are_a_board(reader, value) ? OTHER_SPELLING : TITLE;
  const record *const next = value->depth ? GLANCE(1) : PEEK(1);
  if (is_lone_column(value) && spacing_below(reader, is_lone_column) == next->gap &&
      is_lone_column(next))
    return OTHER_SPELLING;
  const bool is_whole_file = !reader->records.taken && !next->kind && !value->label;
  const bool is_named = value->label ? value->label > BARE_LABEL && !value->is_json
                                     : value->count && isalpha((unsigned char)*value->opening);
  if (value->is_digits ? !is_whole_file && !digits_are_a_board(reader, value) : is_named)
    return TITLE;
  const bool is_in_company = value->depth
                                 ? value->is_sibling || next->is_sibling
                                 : value->label || (reader->size && !value->gap) ||
                                       is_lone_column(next) || (is_row(next) && !next->gap);
  if (is_in_company) return REFUSE(value, "this is one value, not a board");
  if (*value->marks == 'n' || value->width > 1) return OTHER_SPELLING;
  *position->queens = is_one_of(*value->marks, "Q01");
  *position->blocks = is_one_of(*value->marks, "xX#");
  return position->n = 1;
}

static int parse_next(board_reader *reader, position *position) {
  static spelling *const spellings[] = {parse_csplib, parse_fen,        parse_squares, parse_pairs,
                                        parse_grid,   parse_lone_value, parse_columns};
  const record *const first = PEEK(0);
  if (first->kind == RECORD_RULE) return LAYOUT;
  if (first->width == MOST_ITEMS && first->kind != RECORD_FAINT) return REFUSE(first, TOO_LARGE);
  int taken = first->kind == RECORD_TITLE ? TITLE : skip_column_numbers(reader);
  if (taken != LAYOUT && first->kind != RECORD_FAINT) reader->grid_spacing = -1;
  for (size_t i = 0; i < NQ_LENGTH(spellings) && !taken; i++)
    taken = spellings[i](reader, position);
  if (taken) return taken;
  if (first->kind == RECORD_FAINT && !first->depth) return LAYOUT;
  return REFUSE(first, "this is no board; begin a title with #");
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
      reader->size = position->n;
      return true;
    }
    if (taken == TITLE) {
      if (!reader->titles++) reader->first_title = *first;
      faint = 0;
    } else if (first->kind == RECORD_FAINT && ++faint > 2 &&
               (first->tokens || first->width != PEEK(-1)->width)) {
      return refuse(&records->source, first->line, "these lines may be a damaged empty grid");
    }
  }
  if (!reader->size && records->taken)
    refuse(&records->source, reader->first_title.line, "nothing in it is a board");
  return false;
}

bool read_only_position(const char *text, position *only, char error[ERROR_SIZE]) {
  board_reader *const reader = calloc(1, sizeof *reader);
  if (!reader) return !stpcpy(error, "out of memory");
  line_source *const source = &reader->records.source;
  reader->base = BASE_UNKNOWN;
  source->file = -1;
  source->end = strchr(source->at = text, '\0');
  if (!read_position(reader, only) || read_position(reader, &(position){0}))
    refuse(source, 0, "there must be one board");
  memcpy(error, source->error, ERROR_SIZE);
  free(reader);
  return !*error;
}
