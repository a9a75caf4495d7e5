#include "formats/table_writer.h"

#include "formats/position.h"
#include "util/bits.h"

#include <string.h>

int widest_count(const table_view *view) {
  size_t widest = 0;
  for (int row = view->first_row; row < view->end_row; row++)
    for (int column = 0; column < view->board->n; column++) {
      const size_t digits = strlen(THROUGH(view, row, column));
      widest = NQ_MAX(widest, digits);
    }
  return (int)widest;
}

void write_table_text(FILE *file, const table_view *view) {
  const int n = view->board->n, margin = n < 10 ? 1 : 2, width = 2 + widest_count(view);
  for (int row = view->first_row; row < view->end_row; row++) {
    fprintf(file, "%*d |", margin, n - row);
    for (int column = 0; column < n; column++)
      fprintf(file, "%*s", width, THROUGH(view, row, column));
    fputc('\n', file);
  }
  fprintf(file, "%*s  ", margin, "");
  for (int column = 0; column < n; column++) fprintf(file, "%*s", width, name_file(column).text);
  fprintf(file, "\ntotal %s\n", nq_decimal(view->table->total, (char[NQ_DECIMAL_SIZE]){0}));
}

void write_table_csv(FILE *file, const table_view *view) {
  const int n = view->board->n;
  for (int row = view->first_row; row < view->end_row; row++)
    for (int column = 0; column < n; column++)
      fprintf(file, "%s%c", THROUGH(view, row, column), column + 1 < n ? ',' : '\n');
}
