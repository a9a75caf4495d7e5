#include "formats/grid.h"

#include "core/bits.h"

#include <string.h>

enum { WIDEST = NQ_MAX_N + 2 }; // with a label at each end

typedef struct {
  int rows, width;
  bool has_label[2]; // on the left, and on the right
  bool is_spaced;    // blank lines part all the rows so far; one elsewhere ends the grid
  unsigned empties;  // the kinds of empty cell that firm rows use
  long line[WIDEST];
  item cells[WIDEST][WIDEST];
} grid;

static int size_of(const grid *grid) {
  return grid->width - grid->has_label[0] - grid->has_label[1];
}

// 0 and 1 are cells too, so a column of labels shows itself by the rest.
static bool is_label(item item) { return item.kind == ITEM_NUMBER && item.number > 1; }

static bool is_cell(item item) {
  return item.kind == ITEM_NUMBER ? item.number == 1 : item.kind != ITEM_SQUARE;
}

int first_misfit(const record *record) {
  for (int i = 0; i < record->count; i++) {
    const bool at_end = i == 0 || i == record->count - 1;
    if (!is_cell(record->items[i]) && !(at_end && is_label(record->items[i]))) return i;
  }
  return -1;
}

bool is_row(const record *record) {
  if (record->kind != RECORD_ITEMS || first_misfit(record) >= 0) return false;
  if (record->kinds & ~NUMBERS) return true;
  // With a label, a row must differ from a short list of columns such as "2 0 1" or "2 0 1 3".
  const item left = record->items[0], right = record->items[record->count - 1];
  if (!is_label(left) && !is_label(right)) return record->count > 1;
  return record->count > 3 && (!is_label(left) || !is_label(right) || left.number == right.number);
}

// ---- Faint rows ----

int take_faint_rows(record_source *records, faint_rows *faint) {
  for (const record *next; is_faint(next = peek_record(records));) {
    take_record(records);
    if (next->count > NQ_MAX_N) continue;
    const item_kind kind = next->items[0].kind;
    uint8_t *const count = &faint->count[kind][next->count];
    *count += *count < next->count;
    // Lines of tabs are blank lines, until a queen among them shows otherwise.
    if (*count == next->count && *count > 1 && kind != ITEM_TAB_GAP) return *count;
  }
  return 0;
}

// A faint record is a row if the other rows write their empty cells in the same way.
static bool is_empty_row(const grid *grid, item_kind kind, int width) {
  return width == grid->width && (!grid->empties || grid->empties >> kind & 1);
}

// ---- Rows ----

static void learn_style(grid *grid, const record *row) {
  grid->has_label[0] |= is_label(row->items[0]);
  grid->has_label[1] |= is_label(row->items[row->count - 1]);
  for (int i = row->items[0].kind == ITEM_ZERO; i < row->count; i++)
    grid->empties |= 1U << row->items[i].kind & (GAPS | EMPTY_MARKS);
}

static void add_row(grid *grid, const record *row) {
  memcpy(grid->cells[grid->rows], row->items, (size_t)grid->width * sizeof *row->items);
  grid->line[grid->rows++] = row->line;
}

static bool add_firm_row(grid *grid, const record *row, line_source *source) {
  const int labels = grid->width - size_of(grid), wrong = first_misfit(row);
  if (wrong >= 0)
    return refuse(source, row->line, "item %d is not a queen, an empty square or a block",
                  wrong + 1);
  if (row->count != grid->width)
    return refuse(source, row->line, "this row has %d squares, not %d", row->count - labels,
                  size_of(grid));
  learn_style(grid, row);
  add_row(grid, row);
  return true;
}

static bool add_rows_above(grid *grid, const faint_rows *above, long line, line_source *source) {
  record empty = {.line = line};
  for (int i = 0; i < grid->width; i++) empty.items[i].kind = ITEM_DOT;
  for (item_kind kind = 0; kind < ITEM_KINDS && grid->width <= NQ_MAX_N; kind++)
    for (int i = 0; is_empty_row(grid, kind, grid->width) && i < above->count[kind][grid->width];
         i++) {
      if (grid->rows + 1 >= grid->width)
        return refuse(source, line, "the grid has more rows than columns");
      add_row(grid, &empty);
    }
  return true;
}

// Adds rows until the grid is square, or something that is no row of it comes.
static bool add_rows_below(grid *grid, record_source *records, bool may_be_list) {
  line_source *const source = &records->source;
  bool after_blank_line = false;
  while (grid->rows < size_of(grid)) {
    const record *const row = peek_record(records);
    if (row->kind != RECORD_ITEMS) break;
    after_blank_line |= row->after_blank_line;
    if (is_faint(row) && !is_empty_row(grid, row->items[0].kind, row->count)) {
      take_record(records);
      continue;
    }
    if (after_blank_line && !grid->is_spaced) break;
    if (may_be_list && grid->rows == 1 && !is_row(row)) break;
    if (!add_firm_row(grid, row, source)) return false;
    take_record(records);
    grid->is_spaced &= after_blank_line;
    after_blank_line = false;
  }
  return true;
}

// ---- The whole grid ----

static bool labels_are_in_order(const grid *grid, int at, line_source *source) {
  const int first = grid->cells[0][at].number;
  const int step = grid->rows > 1 && grid->cells[1][at].number > first ? 1 : -1;
  for (int row = 0; row < grid->rows; row++)
    if (!is_one_of(grid->cells[row][at], NUMBERS) ||
        grid->cells[row][at].number != first + step * row)
      return refuse(source, grid->line[row], "the row labels do not count up or down in ones");
  return true;
}

static bool is_complete(const grid *grid, record_source *records) {
  line_source *const source = &records->source;
  const int n = size_of(grid);
  if (grid->rows != n) {
    const record *const next = peek_record(records);
    if (next->kind == RECORD_TITLE && !next->after_blank_line)
      return refuse(source, next->line, "unexpected '%.*s' after %d of the grid's %d rows",
                    TOKEN_TEXT(next->first), grid->rows, n);
    if (is_row(next) && next->after_blank_line)
      return refuse(source, next->line - 1, "a blank line after %d of the grid's %d rows",
                    grid->rows, n);
    return refuse(source, grid->line[0], "the grid has %d row%s, but %d columns", grid->rows,
                  grid->rows == 1 ? "" : "s", n);
  }
  return (!grid->has_label[0] || labels_are_in_order(grid, 0, source)) &&
         (!grid->has_label[1] || labels_are_in_order(grid, grid->width - 1, source));
}

static void fill_position(const grid *grid, position *position) {
  *position = (struct position){.n = grid->rows};
  for (int row = 0; row < grid->rows; row++)
    for (int column = 0; column < grid->rows; column++) {
      const item cell = grid->cells[row][grid->has_label[0] + column];
      if (cell.kind == ITEM_QUEEN || cell.kind == ITEM_NUMBER)
        position->queens[row] |= 1U << column;
      if (cell.kind == ITEM_BLOCK) position->blocks[row] |= 1U << column;
    }
}

grid_outcome read_grid(record_source *records, const faint_rows *above, const record *first,
                       position *position, bool *is_spaced) {
  line_source *const source = &records->source;
  grid grid = {.width = first->count, .is_spaced = true};
  learn_style(&grid, first);
  // The first labels may be 0 and 1, so the width is judged again when the rows are in.
  const bool fits = grid.width <= WIDEST;
  const bool may_be_list = !(first->kinds & ~NUMBERS);
  if (fits && !(add_rows_above(&grid, above, first->line, source) &&
                add_firm_row(&grid, first, source) && add_rows_below(&grid, records, may_be_list)))
    return GRID_REFUSED;
  if (size_of(&grid) > NQ_MAX_N) {
    refuse_large_board(source, first->line);
    return GRID_REFUSED;
  }
  const bool is_lone = grid.rows == 1 && size_of(&grid) > 1;
  if (is_lone && (may_be_list || peek_record(records)->kind != RECORD_TITLE)) return GRID_ONE_ROW;
  if (!is_complete(&grid, records)) return GRID_REFUSED;
  fill_position(&grid, position);
  *is_spaced = grid.is_spaced;
  return GRID_READ;
}
