#include "formats/csplib.h"

typedef struct {
  position position;
  bool has_blocks;
  int farthest; // row or column among the blocks, which may come before n
  long farthest_line;
} instance;

static bool read_size(record_source *records, token size, instance *instance) {
  if (size.kind != TOKEN_NUMBER || size.number < 1) return refuse_token(records, size);
  instance->position.n = size.number;
  return size.number <= NQ_MAX_N || refuse_large_board(&records->source, records->source.number);
}

static token take_value(record_source *records) {
  token token;
  while ((token = take_token(records)).kind == TOKEN_SEPARATOR) continue;
  return token;
}

// Reads "row, column]".
static bool read_block(record_source *records, instance *instance) {
  line_source *const source = &records->source;
  int place[2];
  for (int i = 0; i < 2; i++) {
    const token token = take_value(records);
    if (token.kind != TOKEN_NUMBER) return refuse_token(records, token);
    if (token.number < 1 || token.number > NQ_MAX_N)
      return refuse(source, source->number, "%d is off the board, which counts from 1",
                    token.number);
    if (token.number > instance->farthest) {
      instance->farthest = token.number;
      instance->farthest_line = source->number;
    }
    place[i] = token.number - 1;
  }
  instance->position.blocks[place[0]] |= 1U << place[1];
  const token close = take_value(records);
  return close.kind == TOKEN_CLOSE || refuse_token(records, close);
}

static bool read_blocks(record_source *records, token token, instance *instance) {
  if (token.kind != TOKEN_OPEN) return refuse_token(records, token);
  instance->has_blocks = true;
  while ((token = take_value(records)).kind == TOKEN_OPEN)
    if (!read_block(records, instance)) return false;
  return token.kind == TOKEN_CLOSE || refuse_token(records, token);
}

static bool read_statement(record_source *records, instance *instance) {
  const token name = take_value(records);
  const bool is_size = token_is(name, "n") && !instance->position.n;
  if (!is_size && (!token_is(name, "blocks") || instance->has_blocks))
    return refuse_token(records, name);
  token value = take_value(records);
  if (token_is(value, "be")) value = take_value(records);
  return is_size ? read_size(records, value, instance) : read_blocks(records, value, instance);
}

bool read_csplib(record_source *records, position *position) {
  line_source *const source = &records->source;
  const long line = source->number;
  instance instance = {0};
  if (!read_statement(records, &instance)) return false;
  const record *next;
  while ((next = peek_record(records))->kind == RECORD_TITLE || is_faint(next))
    take_record(records);
  if (next->kind != RECORD_LETTING)
    return refuse(source, line, "'letting %s' must follow", instance.has_blocks ? "n" : "blocks");
  take_record(records);
  if (!read_statement(records, &instance)) return false;
  *position = instance.position;
  return instance.farthest <= position->n ||
         refuse(source, instance.farthest_line, "%d is off a board of %d", instance.farthest,
                position->n);
}
