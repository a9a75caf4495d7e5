// One parser for each spelling. It starts at the next record, and returns how many records the
// board takes: 0 if it is not in this spelling, and REFUSED if it is but is wrong.
#pragma once

#include "formats/reader.h"
#include "util/bits.h"

typedef int spelling(board_reader *reader, position *position);
spelling parse_csplib, parse_column_numbers, parse_fen, parse_grid, parse_squares, parse_pairs,
    parse_columns;

enum { REFUSED = -1, TITLE = -2, LAYOUT = -3 }; // the last two skip one record
#define REFUSE(where, ...) (refuse(&reader->records.source, (where)->line, __VA_ARGS__), REFUSED)
#define TOO_LARGE "the board is larger than %d x %d", NQ_MAX_N, NQ_MAX_N
#define PEEK(ahead) peek(&reader->records, ahead)
#define GLANCE(ahead) glance(&reader->records, ahead)

bool is_faint(const record *record); // only dashes, underscores or blanks: an empty row, or a rule
bool is_row(const record *record);   // cells, with perhaps a number at either end
