// One parser for each spelling. It starts at the next record, and returns how many records the
// board takes, or else one of these.
#pragma once

#include "formats/reader.h"
#include "util/bits.h"

enum { OTHER_SPELLING = 0, REFUSED = -1, TITLE = -2, LAYOUT = -3 }; // the last two skip a record

typedef int spelling(board_reader *reader, position *position);
spelling parse_csplib, parse_fen, parse_squares, parse_pairs, parse_columns, parse_grid;

#define REFUSE(where, ...) (refuse(&reader->records.source, (where)->line, __VA_ARGS__), REFUSED)
#define TOO_LARGE "the board is larger than %d x %d", NQ_MAX_N, NQ_MAX_N
#define PEEK(ahead) peek(&reader->records, ahead)
#define GLANCE(ahead) glance(&reader->records, ahead)

// True if an error came in the same brackets or line as `last`, the record before `next`.
#define IS_CUT_SHORT(last, next)                                                                   \
  (*reader->records.source.error && !(next)->kind &&                                               \
   ((next)->depth || (next)->line == (last)->line))

bool is_row(const record *record);         // cells, with perhaps a label at either end
bool is_lone_column(const record *record); // as in a list downwards

// The blank lines between the entries of a downward list that begins with the next record.
int spacing_below(board_reader *reader, bool is_entry(const record *));
