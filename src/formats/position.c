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
enum { DIRECTIONS = NQ_LENGTH(directions) };

static int line_number(const direction *direction, int row, int column) {
  return direction->first + direction->per_row * row + direction->per_column * column;
}

// Adds the lines of each direction that have more than one queen.
static void find_crowded_lines(const position *position, uint64_t crowded[DIRECTIONS]) {
  uint64_t taken[DIRECTIONS] = {0};
  for (int row = 0; row < position->n; row++)
    for (uint32_t queens = position->queens[row]; queens; queens &= queens - 1)
      for (int i = 0; i < DIRECTIONS; i++) {
        const uint64_t line = UINT64_C(1) << line_number(&directions[i], row, nq_lowest(queens));
        crowded[i] |= taken[i] & line;
        taken[i] |= line;
      }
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
  uint64_t crowded[DIRECTIONS] = {0};
  find_crowded_lines(position, crowded);
  char *at = text;
  for (int i = 0; i < DIRECTIONS; i++)
    for (uint64_t lines = crowded[i]; lines; lines &= lines - 1)
      at =
          stpcpy(name_queens(at, position, &directions[i], nq_lowest(lines)), directions[i].phrase);
  if (at == text) return false;
  at[-2] = '\0';
  return true;
}
