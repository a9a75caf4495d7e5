// Writes a table, which has the number of solutions with a queen on each square, as text, CSV or a
// heat map.
#pragma once

#include "nqueens.h"

#include <stdio.h>

typedef struct {
  const nq_board *board;
  const nq_table *table;
  int first_row, end_row; // the rows to write, not including end_row
} table_view;

// In columns, with the ranks on the left, the files below, and then the total.
void write_table_text(FILE *file, const table_view *view);

void write_table_csv(FILE *file, const table_view *view);

void write_heat_map(FILE *file, const table_view *view);

// The most digits in any of the view's counts.
int widest_count(const table_view *view);

// A square's count in decimal, in a buffer that lasts as long as the enclosing braces.
#define THROUGH(view, row, column)                                                                 \
  nq_decimal((view)->table->through[row][column], (char[NQ_DECIMAL_SIZE]){0})
