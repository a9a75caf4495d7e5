// Whatever the bytes, the reader gives boards that are well formed, and reads to the end or says
// why it cannot.
#include "core/board.h"
#include "formats/reader.h"
#include "util/bits.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_position(const position *position) {
  assert(position->n >= 1 && position->n <= NQ_MAX_N);
  for (int row = 0; row < NQ_MAX_N; row++) {
    const uint32_t squares = row < position->n ? nq_low_bits(position->n) : 0;
    assert(!((position->queens[row] | position->blocks[row]) & ~squares));
  }
  char conflicts[CONFLICTS_SIZE];
  nq_board board = position_board(position);
  if (describe_conflicts(position, conflicts)) assert(!nq_board_settle(&board));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static board_reader reader;
  static const named_marks marks[] = {{0},         {0},        {0},         {"X", "x"}, {"#", NULL},
                                      {"1", NULL}, {"👑", "*"}, {NULL, "#"}, {0}};
  memset(&reader, 0, sizeof reader);
  reader.n = size % 2 ? 0 : 8;
  reader.base = (int)(size / 9 % 3) - 1;
  reader.file.marks = marks[size % NQ_LENGTH(marks)];
  line_source *const source = &reader.file.source;
  source->file = -1;
  source->end = (source->at = (const char *)data) + size;
  for (position position; read_position(&reader, &position);) check_position(&position);
  assert(source->at == source->end || *source->error);
  return 0;
}
