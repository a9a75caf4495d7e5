// Boards that are drawn: rows of cells, perhaps with labels at their ends and rules between them.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

enum { WIDEST = NQ_MAX_N + 2, MOST_ROWS = 4 * WIDEST }; // with a label at each end, and with rules

#define EXTRA_ROW "the grid has more rows than columns"

typedef struct {
  long line;
  int width, ends[2]; // the numbers on the left and the right, or -1
  bool has_bars;
  char marks[WIDEST + 1];
} grid_row;

// Start with a count of 0. Which faint records above a grid are rows shows only with a firm one.
typedef struct {
  int count;
  bool has_label[2];   // on the left, and on the right
  bool is_spaced;      // blank lines part all the rows so far; one elsewhere ends the grid
  bool has_odd_blocks; // its x may mean something else
  grid_row rows[MOST_ROWS];
} grid;

// Takes the faint records that come next. Returns the first of some that draw a whole empty board,
// or NULL once the next record is not faint.
const grid_row *take_faint_rows(record_source *records, grid *grid);

// The index of the first item that no row can have there, or -1.
int first_misfit(const record *record);

bool is_row(const record *record);

// Reads the grid whose first firm row, already taken, is `first`. False on an error, and for a lone
// row, which may be a list of columns.
bool read_grid(record_source *records, grid *grid, const record *first, position *position);
