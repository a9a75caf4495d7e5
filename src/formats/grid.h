// Boards that are drawn: rows of cells, perhaps with labels at their ends and rules between them.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

// Faint records that are written alike.
typedef struct {
  item_kind kind;
  bool has_bars;
  int width, count;
  long line; // of the first
} faint_style;

// The faint records above a board. Which of them were empty rows shows only with a firm row.
enum { MOST_STYLES = 8 };
typedef struct {
  int count;
  faint_style styles[MOST_STYLES];
} faint_rows;

// Takes the faint records that come next. Returns those that draw a whole empty board, or NULL
// once the next record is not faint.
const faint_style *take_faint_rows(record_source *records, faint_rows *faint);

bool refuse_extra_row(line_source *source, long line);

// The index of the first item that no row can have there, or -1.
int first_misfit(const record *record);

// True if the record can be a row of a grid.
bool is_row(const record *record);

typedef struct {
  enum { GRID_REFUSED, GRID_READ, GRID_ONE_ROW } kind; // one row may be a list of columns
  long line;                                           // of the first row
  bool is_spaced;                                      // blank lines part the rows
} grid_outcome;

// Reads the grid whose first firm row, already taken, is `first`.
grid_outcome read_grid(record_source *records, const faint_rows *above, const record *first,
                       position *position);
