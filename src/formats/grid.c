#include "formats/grid.h"

#include "util/bits.h"

#include <string.h>

enum { WIDEST = NQ_MAX_N + 2 }; // with a label at each end

typedef struct {
  int rows, width;
  bool has_label[2]; // on the left, and on the right
  bool has_bars, begins_faintly;
  bool is_spaced;   // blank lines part all the rows so far; one elsewhere ends the grid
  unsigned empties; // the kinds of empty cell that firm rows use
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

static faint_style style_of(const record *record) {
  return (faint_style){record->items[0].kind, record->has_bars, record->count, 0, record->line};
}

// When there is no more room, the newest style gives way.
static faint_style *find_style(faint_rows *faint, faint_style style) {
  for (faint_style *each = faint->styles; each < faint->styles + faint->count; each++)
    if (each->kind == style.kind && each->has_bars == style.has_bars && each->width == style.width)
      return each;
  faint->count += faint->count < MOST_STYLES;
  faint->styles[faint->count - 1] = style;
  return &faint->styles[faint->count - 1];
}

const faint_style *take_faint_rows(record_source *records, faint_rows *faint) {
  for (const record *next; is_faint(next = peek_record(records));) {
    take_record(records);
    faint_style *const style = find_style(faint, style_of(next));
    style->count += style->count < style->width;
    // Lines of tabs are blank lines, until a queen among them shows otherwise.
    if (style->count == style->width && style->width > 1 && style->width <= NQ_MAX_N &&
        style->kind != ITEM_TAB_GAP)
      return style;
  }
  return NULL;
}

// A faint record is a row if the firm rows are written in the same way.
static bool is_empty_row(const grid *grid, faint_style style) {
  return style.width == grid->width && style.has_bars == grid->has_bars &&
         (!grid->empties || grid->empties >> style.kind & 1);
}

// ---- Rows ----

static void learn_style(grid *grid, const record *row) {
  grid->has_label[0] |= is_label(row->items[0]);
  grid->has_label[1] |= is_label(row->items[row->count - 1]);
  for (int i = row->items[0].kind == ITEM_ZERO; i < row->count; i++)
    grid->empties |= 1U << row->items[i].kind & (GAPS | EMPTY_MARKS);
}

bool refuse_extra_row(line_source *source, long line) {
  return refuse(source, line, "the grid has more rows than columns");
}

static bool add_row(grid *grid, const record *row, line_source *source) {
  const int labels = grid->width - size_of(grid), wrong = first_misfit(row);
  if (wrong >= 0)
    return refuse(source, row->line, "item %d is not a queen, an empty square or a block",
                  wrong + 1);
  if (row->count != grid->width)
    return refuse(source, row->line, "this row has %d squares, not %d", row->count - labels,
                  size_of(grid));
  learn_style(grid, row);
  memcpy(grid->cells[grid->rows], row->items, (size_t)grid->width * sizeof *row->items);
  grid->line[grid->rows++] = row->line;
  return true;
}

static bool add_rows_above(grid *grid, const faint_rows *above, line_source *source) {
  for (const faint_style *style = above->styles; style < above->styles + above->count; style++)
    for (int i = 0; i < style->count && is_empty_row(grid, *style); i++) {
      if (grid->rows + 1 >= grid->width) return refuse_extra_row(source, style->line);
      for (int at = 0; at < grid->width; at++) grid->cells[grid->rows][at].kind = style->kind;
      grid->line[grid->rows++] = style->line;
      grid->begins_faintly = true;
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
    if (is_faint(row) && !is_empty_row(grid, style_of(row))) {
      take_record(records);
      continue;
    }
    if (after_blank_line && !grid->is_spaced) break;
    if (may_be_list && grid->rows == 1 && !is_row(row)) break;
    if (!add_row(grid, row, source)) return false;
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

static bool is_square(const grid *grid, record_source *records) {
  line_source *const source = &records->source;
  const int n = size_of(grid);
  if (grid->rows == n) return true;
  const record *const next = peek_record(records);
  if (next->kind == RECORD_TITLE && !next->after_blank_line)
    return refuse(source, next->line, "unexpected '%.*s' after %d of the grid's %d rows",
                  TOKEN_TEXT(next->first), grid->rows, n);
  if (is_row(next) && next->after_blank_line)
    return refuse(source, next->line - 1, "a blank line after %d of the grid's %d rows", grid->rows,
                  n);
  return refuse(source, grid->line[0], "the grid has %d row%s, but %d columns", grid->rows,
                grid->rows == 1 ? "" : "s", n);
}

// With a spare empty row below and an empty row on top, either could be the padding.
static bool has_clear_ends(const grid *grid, record_source *records) {
  if (!grid->begins_faintly) return true;
  const record *const next = peek_record(records);
  return !is_faint(next) || next->after_blank_line || !is_empty_row(grid, style_of(next)) ||
         refuse_extra_row(&records->source, next->line);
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
                       position *position) {
  line_source *const source = &records->source;
  const grid_outcome refused = {.kind = GRID_REFUSED};
  const bool may_be_list = !(first->kinds & ~NUMBERS);
  grid grid = {.width = first->count, .has_bars = first->has_bars, .is_spaced = true};
  learn_style(&grid, first);
  // The first labels may be 0 and 1, so a slightly wide grid is judged when its rows are in.
  if (grid.width <= WIDEST &&
      !(add_rows_above(&grid, above, source) && add_row(&grid, first, source) &&
        add_rows_below(&grid, records, may_be_list)))
    return refused;
  if (size_of(&grid) > NQ_MAX_N) {
    refuse_large_board(source, first->line);
    return refused;
  }
  const bool is_lone = grid.rows == 1 && size_of(&grid) > 1;
  if (is_lone && (may_be_list || peek_record(records)->kind != RECORD_TITLE))
    return (grid_outcome){.kind = GRID_ONE_ROW};
  if (!is_square(&grid, records) || !has_clear_ends(&grid, records) ||
      (grid.has_label[0] && !labels_are_in_order(&grid, 0, source)) ||
      (grid.has_label[1] && !labels_are_in_order(&grid, grid.width - 1, source)))
    return refused;
  fill_position(&grid, position);
  return (grid_outcome){GRID_READ, grid.line[0], grid.is_spaced};
}
