// Queens on squares of different colours share no diagonal. So once we choose the rows R and the
// columns C whose queens stand on the first colour, each colour can be filled alone:
//
//   Q(n) = sum over R and C of A(R, C) * B(~R, ~C)
//
// A and B count the placements on the first and the second colour, and ~ is the complement. Each
// solution has exactly one R and C, so the sum counts it once.
#include "textbook/colour_split.h"

#include <assert.h>
#include <stdbool.h>

typedef uint32_t set; // i is a member if bit i is 1

static bool has(set s, int i) { return s >> i & 1; }
static set with(set s, int i) { return s | (set)1 << i; }
static set without(set s, int i) { return s & ~((set)1 << i); }
static int size(set s) { return s ? 1 + size(s & (s - 1)) : 0; }

// The ways to put one queen in each of the rows and columns, on squares where row + column has the
// parity `colour`. A diagonal is named by row + column or by row - column + n, and `sums` and
// `differences` hold those that are taken.
static uint64_t placements(int n, int colour, set rows, set columns, set sums, set differences,
                           uint64_t *nodes) {
  ++*nodes;
  if (!rows) return 1;
  int row = 0;
  while (!has(rows, row)) row++;
  uint64_t ways = 0;
  for (int column = (row + colour) % 2; column < n; column += 2) {
    const int sum = row + column, difference = row - column + n;
    if (has(columns, column) && !has(sums, sum) && !has(differences, difference))
      ways += placements(n, colour, without(rows, row), without(columns, column), with(sums, sum),
                         with(differences, difference), nodes);
  }
  return ways;
}

uint64_t count_by_colours(int n, uint64_t *nodes) {
  assert(n <= LARGEST_SPLIT);
  const set all = ((set)1 << n) - 1;
  uint64_t solutions = 0;
  for (set rows = 0; rows <= all; rows++)
    for (set columns = 0; columns <= all; columns++) {
      if (size(rows) != size(columns)) continue; // a queen takes one of each
      const uint64_t a = placements(n, 0, rows, columns, 0, 0, nodes);
      const uint64_t b = placements(n, 1, all & ~rows, all & ~columns, 0, 0, nodes);
      solutions += a * b;
    }
  return solutions;
}
