#include "formats/solution_writer.h"

#include "formats/position.h"

#include <string.h>

// The number must be below 100. A branch on its number of digits would be mispredicted in every
// other row.
static char *write_number(char *at, int number) {
  *at = (char)('0' + number / 10);
  at += number >= 10;
  *at = (char)('0' + number % 10);
  return at + 1;
}

// Every item is written with a separator after it. This replaces the last separator by a newline.
static char *end_line(char *at) {
  at[-1] = '\n';
  return at;
}

static char *write_cells(char *at, int n, const int *columns, const char marks[2]) {
  for (int row = 0; row < n; row++, at = end_line(at))
    for (int column = 0; column < n; column++) {
      *at++ = marks[column == columns[row]];
      *at++ = ' ';
    }
  return at;
}

static char *write_grid(char *at, int n, const int *columns) {
  return write_cells(at, n, columns, ".Q");
}

char *write_binary(char *at, int n, const int *columns) {
  return write_cells(at, n, columns, "01");
}

static char *write_numbers(char *at, int n, const int *columns, char separator) {
  for (int row = 0; row < n; row++) {
    at = write_number(at, columns[row]);
    *at++ = separator;
  }
  return at;
}

static char *write_columns(char *at, int n, const int *columns) {
  return end_line(write_numbers(at, n, columns, ' '));
}

static char *write_json(char *at, int n, const int *columns) {
  *at++ = '[';
  at = write_numbers(at, n, columns, ',');
  at[-1] = ']';
  return end_line(at + 1);
}

static char *write_algebraic(char *at, int n, const int *columns) {
  for (int row = 0; row < n; row++) {
    at = stpcpy(at, name_square(n, row, columns[row]).text);
    *at++ = ' ';
  }
  return end_line(at);
}

static char *write_fen(char *at, int n, const int *columns) {
  for (int row = 0; row < n; row++) {
    const int before = columns[row], after = n - 1 - before;
    if (before) at = write_number(at, before);
    *at++ = 'Q';
    if (after) at = write_number(at, after);
    *at++ = '/';
  }
  return end_line(at);
}

const text_format text_formats[] = {
    {"grid", "rows of . and Q (the default)", true, write_grid},
    {"binary", "rows of 0 and 1", true, write_binary},
    {"columns", "each row's column, from 0: 1 3 0 2", false, write_columns},
    {"algebraic", "squares: b4 d3 a2 c1", false, write_algebraic},
    {"fen", "1Q2/3Q/Q3/2Q1", false, write_fen},
    {"json", "an array of columns a line: [1,3,0,2]", false, write_json},
    {0},
};
