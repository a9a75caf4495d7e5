// Boards that are listed and not drawn. Each function is given the first record, already taken.
#pragma once

#include "formats/reader.h"

#define REFUSE(reader, ...) refuse(&(reader)->records.source, (reader)->line, __VA_ARGS__)

// Such lines in a row are a list that is written downwards. There 12 is one number, not two digits.
bool is_single(const record *record, token_kind kind);

bool read_squares(board_reader *reader, record *list, position *position);
bool read_columns(board_reader *reader, record *list, position *position);
bool read_pairs(board_reader *reader, record *pairs, position *position);
bool read_fen(board_reader *reader, token fen, position *position);
