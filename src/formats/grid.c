#include "formats/grid.h"

#include "util/bits.h"

static int end_number(const record *row, int side) {
  const int at = side * (row->count - 1);
  return is_one_of(row->marks[at], NUMBERS) ? row->numbers[at] : -1;
}

// 0 and 1 are cells too, so a column of labels shows itself by the rest.
int first_misfit(const record *record) {
  const int start = end_number(record, 0) > 1,
            at = start + (int)strcspn(record->marks + start, "ns");
  return at >= record->count - (end_number(record, 1) > 1) ? -1 : at;
}

bool is_row(const record *record) {
  if (record->kind != RECORD_ITEMS || first_misfit(record) >= 0) return false;
  if (!has_marks(record, NUMBERS)) return true;
  // With a label, a row must differ from a short list of columns such as "2 0 1" or "2 0 1 3".
  const int left = end_number(record, 0), right = end_number(record, 1);
  if (left < 2 && right < 2) return record->count > 1;
  return record->count > 3 && (left < 2 || right < 2 || left == right);
}

static grid_row row_of(const record *record) {
  grid_row row = {record->line,
                  record->count,
                  {end_number(record, 0), end_number(record, 1)},
                  record->has_bars,
                  ""};
  memcpy(row.marks, record->marks, (size_t)NQ_MIN(record->count, WIDEST));
  return row;
}

// A faint record is a row if the firm row is written in the same way. A first 0 may be its label.
static bool fits(grid_row faint, const grid_row *firm) {
  const char *const cells = firm->marks + (*firm->marks == '0');
  return faint.width == firm->width && faint.has_bars == firm->has_bars &&
         (strchr(cells, *faint.marks) || !strpbrk(cells, GAPS EMPTIES));
}

const grid_row *take_faint_rows(record_source *records, grid *grid) {
  for (const record *next; (next = peek_record(records))->is_faint;) {
    take_record(records);
    grid->count = NQ_MIN(grid->count + 1, MOST_ROWS - 1); // the newest gives way
    const grid_row row = grid->rows[grid->count - 1] = row_of(next);
    // Lines of tabs are blank lines, until a queen among them shows otherwise.
    if (row.width < 2 || row.width > NQ_MAX_N || *row.marks == '\t') continue;
    for (int i = grid->count - 1, alike = 0; i >= 0; i--)
      if (fits(grid->rows[i], &row) && ++alike == row.width) return &grid->rows[i];
  }
  return NULL;
}

static int size_of(const grid *grid) {
  return grid->rows->width - grid->has_label[0] - grid->has_label[1];
}

static bool add_row(grid *grid, const record *record, line_source *source) {
  const int wrong = first_misfit(record),
            extra = grid->count ? record->count - grid->rows->width : 0;
  if (wrong >= 0)
    return refuse(source, record->line, "item %d is not a queen, an empty square or a block",
                  wrong + 1);
  if (extra)
    return refuse(source, record->line, "this row has %d squares, not %d", size_of(grid) + extra,
                  size_of(grid));
  const grid_row *const row = &grid->rows[grid->count];
  grid->rows[grid->count++] = row_of(record);
  for (int side = 0; side < 2; side++) grid->has_label[side] |= row->ends[side] > 1;
  return true;
}

// Adds rows until the grid is square, or something that is no row of it comes.
static bool add_rows_below(grid *grid, record_source *records, const grid_row *firm,
                           bool may_be_list) {
  for (bool after_blank_line = false; grid->count < size_of(grid); take_record(records)) {
    const record *const row = peek_record(records);
    if (row->kind != RECORD_ITEMS) break;
    after_blank_line |= row->after_blank_line;
    if (row->is_faint && !fits(row_of(row), firm)) continue;
    if ((after_blank_line && !grid->is_spaced) || (may_be_list && grid->count == 1 && !is_row(row)))
      break;
    if (!add_row(grid, row, &records->source)) return false;
    grid->is_spaced &= after_blank_line;
    after_blank_line = false;
  }
  return true;
}

static bool is_square(const grid *grid, record_source *records, const grid_row *firm) {
  line_source *const source = &records->source;
  const int n = size_of(grid), rows = grid->count;
  if (rows > n) return refuse(source, grid->rows->line, EXTRA_ROW);
  if (rows == n && grid->rows->line == firm->line) return true;
  const record *const next = peek_record(records);
  // With a spare empty row below and an empty row on top, either could be the padding.
  if (rows == n)
    return !next->is_faint || next->after_blank_line || !fits(row_of(next), firm) ||
           refuse(source, next->line, EXTRA_ROW);
  // A separator at the end of each row looks like one more column.
  int trailing = 0;
  while (trailing < rows && is_one_of(grid->rows[trailing].marks[firm->width - 1], ",\t"))
    trailing++;
  if (trailing == n - 1 && n > 2) return true;
  if (next->kind == RECORD_PROSE && !next->after_blank_line)
    return refuse(source, next->line, "unexpected '%s' after %d of the grid's %d rows",
                  next->opening, rows, n);
  if (is_row(next) && next->after_blank_line)
    return refuse(source, next->line - 1, "a blank line after %d of the grid's %d rows", rows, n);
  return refuse(source, grid->rows->line, "the grid has %d row%s, but %d columns", rows,
                rows == 1 ? "" : "s", n);
}

static bool labels_are_in_order(const grid *grid, int side, line_source *source) {
  const grid_row *const rows = grid->rows;
  for (int i = 0; i < grid->count && grid->has_label[side]; i++)
    if (rows[i].ends[side] < 0 ||
        (i &&
         rows[i].ends[side] != rows->ends[side] + (rows[1].ends[side] > rows->ends[side] ? i : -i)))
      return refuse(source, rows[i].line, "the row labels do not count up or down in ones");
  return true;
}

static void fill_row(position *position, int row, const char *marks, const char *queen) {
  const char *const pieces = !queen || !strcmp(queen, "1") ? "Q1xX" : "QxX";
  for (int at = 0; (at += (int)strcspn(marks + at, pieces)) < position->n; at++)
    (marks[at] == 'x' || marks[at] == 'X' ? position->blocks : position->queens)[row] |= 1U << at;
}

// A grid on one line shows itself by one queen in each row.
static bool read_flat_grid(const record *line, const char *queen, position *position) {
  *position = (struct position){.n = 4};
  while (position->n * position->n < line->count) position->n++;
  bool is_grid = position->n * position->n == line->count && !strchr(line->marks, 'n');
  for (int row = 0; is_grid && row < position->n; row++) {
    fill_row(position, row, line->marks + row * position->n, queen);
    is_grid = nq_popcount(position->queens[row]) == 1;
  }
  return is_grid;
}

bool read_grid(record_source *records, grid *grid, const record *first, position *position) {
  line_source *const source = &records->source;
  const grid_row firm = row_of(first);
  const int above = grid->count;
  grid->count = 0;
  grid->has_label[0] = grid->has_label[1] = grid->has_odd_blocks = false;
  grid->is_spaced = true;
  for (int i = 0; i < above; i++)
    if (fits(grid->rows[i], &firm)) grid->rows[grid->count++] = grid->rows[i];
  add_row(grid, first, source);
  if (grid->count == 1 && read_flat_grid(first, records->queen, position)) return true;

  // The first labels may be 0 and 1, so a slightly wide grid is judged when its rows are in.
  const bool may_be_list = has_marks(first, NUMBERS);
  if (firm.width <= WIDEST && !add_rows_below(grid, records, &firm, may_be_list)) return false;
  const int n = grid->count;
  if (size_of(grid) > NQ_MAX_N + (n == NQ_MAX_N && firm.width <= WIDEST))
    return refuse(source, first->line, TOO_LARGE);
  if (n == 1 && size_of(grid) > 1 && (may_be_list || peek_record(records)->kind != RECORD_PROSE))
    return false;
  if (!is_square(grid, records, &firm) || !labels_are_in_order(grid, 0, source) ||
      !labels_are_in_order(grid, 1, source))
    return false;

  *position = (struct position){.n = n};
  int blocks = 0;
  for (int row = 0; row < n; row++) {
    fill_row(position, row, grid->rows[row].marks + grid->has_label[0], records->queen);
    blocks += nq_popcount(position->blocks[row]);
    grid->has_odd_blocks |= strchr(grid->rows[row].marks, 'X') != NULL;
  }
  const int queens = position_queens(position);
  grid->has_odd_blocks =
      queens ? queens < n && queens + blocks == n * n : grid->has_odd_blocks || blocks == n;
  return true;
}
