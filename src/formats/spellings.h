// The parsers, one for each way to spell a board. A parser moves the cursor past the board that it
// read, or else to the place where it gave up.
#pragma once

#include "formats/reader.h"

typedef outcome spelling(board_reader *reader, cursor *at, position *position);
spelling parse_csplib, parse_fen, parse_squares, parse_pairs, parse_columns, parse_digits;
spelling parse_grid;

#define REFUSE_AT(line, ...) (refuse(&reader->file.source, line, __VA_ARGS__), REFUSED)
#define REFUSE(...) REFUSE_AT(reader->line, __VA_ARGS__)
#define TOO_LARGE "the board is larger than %d x %d", NQ_MAX_N, NQ_MAX_N
// Refuses the word at the cursor as unexpected, with advice that suits it.
outcome refuse_word(board_reader *reader, cursor at);
