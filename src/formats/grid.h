// Boards that are drawn: rows of cells, perhaps with labels at their ends and rules between them.
#pragma once

#include "formats/position.h"
#include "formats/records.h"

// Faint records, by kind and width. Which of them were empty rows shows only with a firm row.
typedef struct {
  uint8_t count[ITEM_KINDS][NQ_MAX_N + 1];
} faint_rows;

// Takes the faint records that come next. Returns the size of the empty board that they draw, or 0
// once the next record is not faint.
int take_faint_rows(record_source *records, faint_rows *faint);

// The index of the first item that no row can have there, or -1.
int first_misfit(const record *record);

// True if the record can be a row of a grid.
bool is_row(const record *record);

typedef enum { GRID_REFUSED, GRID_READ, GRID_ONE_ROW } grid_outcome;

// Reads the grid whose first firm row, already taken, is `first`. GRID_ONE_ROW: no other row came,
// so it may be a list of columns. `is_spaced`: blank lines part the rows.
grid_outcome read_grid(record_source *records, const faint_rows *above, const record *first,
                       position *position, bool *is_spaced);
