#include "formats/position.h"

#include "util/bits.h"

#include <string.h>

nq_board position_board(const position *position) {
  nq_board board;
  nq_board_init(&board, position->n);
  for (int row = 0; row < board.n; row++) {
    board.allowed[row] &= ~position->blocks[row];
    for (uint32_t queens = position->queens[row]; queens; queens &= queens - 1)
      nq_board_place(&board, row, nq_lowest(queens));
  }
  return board;
}

position position_of(const nq_board *board) {
  position position = {.n = board->n};
  nq_board with_queens;
  nq_board_init(&with_queens, board->n);
  for (int row = 0; row < board->n; row++) {
    if (nq_popcount(board->allowed[row]) != 1) continue;
    nq_board placed = *board;
    nq_board_place(&placed, row, nq_lowest(board->allowed[row]));
    if (memcmp(placed.allowed, board->allowed, sizeof board->allowed) != 0) continue;
    position.queens[row] = board->allowed[row];
    nq_board_place(&with_queens, row, nq_lowest(board->allowed[row]));
  }
  for (int row = 0; row < board->n; row++)
    position.blocks[row] = with_queens.allowed[row] & ~board->allowed[row];
  return position;
}

char mark_of(const position *position, int row, int column) {
  if (position->queens[row] >> column & 1) return 'Q';
  return position->blocks[row] >> column & 1 ? 'x' : '.';
}

int position_queens(const position *position) {
  int queens = 0;
  for (int row = 0; row < position->n; row++)
    for (uint32_t rest = position->queens[row]; rest; rest &= rest - 1) queens++;
  return queens;
}

square_name name_file(int column) {
  const char letter = (char)('a' + column % 26);
  return column < 26 ? (square_name){{letter}} : (square_name){{'a', letter}};
}

square_name name_square(int n, int row, int column) {
  square_name name = name_file(column);
  char *at = name.text + (column < 26 ? 1 : 2);
  const int rank = n - row;
  if (rank >= 10) *at++ = (char)('0' + rank / 10);
  *at = (char)('0' + rank % 10);
  return name;
}

// The lines of one direction are numbered from 0 to 62.
typedef struct {
  int per_row, per_column, first;
  const char *phrase;
} direction;

static const direction directions[] = {{1, 0, 0, " share a row; "},
                                       {0, 1, 0, " share a column; "},
                                       {1, 1, 0, " share a diagonal; "},
                                       {-1, 1, NQ_MAX_N - 1, " share a diagonal; "}};

static int line_number(const direction *direction, int row, int column) {
  return direction->first + direction->per_row * row + direction->per_column * column;
}

// Returns a mask of the lines in this direction that have more than one queen. Along columns and
// diagonals, neighbouring squares of a row are on neighbouring lines, so one shift turns the row's
// queens into their lines.
static uint64_t crowded_lines(const position *position, const direction *direction) {
  uint64_t taken = 0, crowded = 0;
  for (int row = 0; row < position->n; row++) {
    const uint64_t queens = position->queens[row];
    const uint64_t lines = queens << line_number(direction, row, 0);
    crowded |= direction->per_column ? taken & lines : (uint64_t) !!(queens & (queens - 1)) << row;
    taken |= lines;
  }
  return crowded;
}

// Writes "a1, b2 and c3", and returns its end.
static char *name_queens(char *at, const position *position, const direction *direction, int line) {
  square_name names[NQ_MAX_N];
  int count = 0;
  for (int row = 0; row < position->n; row++)
    for (uint32_t queens = position->queens[row]; queens; queens &= queens - 1)
      if (line_number(direction, row, nq_lowest(queens)) == line)
        names[count++] = name_square(position->n, row, nq_lowest(queens));
  for (int i = 0; i < count; i++)
    at = stpcpy(stpcpy(at, !i ? "" : i + 1 < count ? ", " : " and "), names[i].text);
  return at;
}

bool describe_conflicts(const position *position, char text[CONFLICTS_SIZE]) {
  char *at = text;
  for (size_t i = 0; i < NQ_LENGTH(directions); i++)
    for (uint64_t lines = crowded_lines(position, &directions[i]); lines; lines &= lines - 1)
      at =
          stpcpy(name_queens(at, position, &directions[i], nq_lowest(lines)), directions[i].phrase);
  if (at == text) return false;
  at[-2] = '\0';
  return true;
}
