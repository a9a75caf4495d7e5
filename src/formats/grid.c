// Boards that are drawn: n rows of n cells, with perhaps margins at their ends and rules between.
#include "formats/spellings.h"

#include <stdlib.h>

enum { WIDEST = NQ_MAX_N + 4 };

typedef struct {
  const record *rows[2 * WIDEST], *next; // the record that ended them
  int ahead[2 * WIDEST];                 // where each is among the records
  int count, width, spacing;
  bool has_label[2], has_cell[2]; // in some row, on the left and on the right
  int margin[2], n;               // a margin is the outside of a frame, and then labels
} grid;

bool is_faint(const record *record) {
  return record->count && (has_marks(record, "| -") || has_marks(record, "| _"));
}

bool is_row(const record *record) {
  if (record->kind != RECORD_ITEMS || !record->count || strchr(record->marks, 's')) return false;
  if (!has_marks(record, NUMBERS " |") || !strchr(record->marks, 'n')) return true;
  // With a label, a row must differ from a list of columns such as "2 0 1" or "2 0 1 3".
  const char *const marks = record->marks + (*record->marks == '|');
  const short *const numbers = record->numbers + (*record->marks == '|');
  const int last = (int)strcspn(marks, "|") - 1;
  return last > 2 && !record->is_digits && !memchr(marks + 1, 'n', (size_t)last - 1) &&
         *numbers >= 0 && (*marks != marks[last] || *numbers == numbers[last]);
}

// A faint record is a row if the model is written in the same way. A first 0 may be a label.
static bool is_like(const record *faint, const record *model) {
  const char *const cells = model->marks + (*model->marks == '0');
  const char *const empty = strpbrk(faint->marks, "-_");
  return faint->count == model->count && faint->has_bars == model->has_bars &&
         (strchr(cells, empty ? *empty : ' ') || !strpbrk(cells, " .-_0"));
}

// The row that shows how the others are written: the first that is not faint, unless a whole empty
// board comes before it. Lines of tabs alone are blank lines.
static const record *find_model(board_reader *reader) {
  const record *const first = PEEK(0), *next;
  const bool may_be_empty = first->count > 1 && *first->opening != '\t';
  for (int i = 0, alike = 0; is_faint(next = PEEK(i)) || next->kind == RECORD_RULE; i++)
    if (may_be_empty && is_faint(next) && is_like(next, first) && ++alike == first->count)
      return first;
  return is_row(next) && (next == first || is_like(first, next)) ? next : NULL;
}

// Gathers evenly spaced rows of one width. It goes on past the last, to see that it is the last.
static void gather_rows(board_reader *reader, grid *grid, const record *model) {
  for (int i = 0, gap = 0; grid->count < 2 * grid->width; i++) {
    const bool is_whole = i && grid->count >= grid->n;
    const record *const row = grid->next = is_whole ? GLANCE(i) : PEEK(i);
    gap = NQ_MAX(gap, row->gap);
    if (grid->count > 1 && gap > grid->spacing) return;
    if (row->kind == RECORD_RULE || (is_faint(row) && !is_like(row, model))) continue;
    if (!is_row(row) || row->count != grid->width) return;
    if (is_whole && (row->depth > 1 || row->is_json ? !row->is_sibling
                                                    : row->label > model->label || grid->n == 1))
      return;
    if (grid->count == 1) grid->spacing = gap;
    gap = 0;
    grid->ahead[grid->count] = i;
    grid->rows[grid->count++] = row;
    for (int side = 0, at = 0; side < 2; side++, at = grid->width - 1) {
      grid->has_label[side] |= row->marks[row->marks[at] == '|' ? abs(at - 1) : at] == 'n';
      grid->has_cell[side] |= row->marks[at] != '|';
      grid->margin[side] = grid->has_label[side] + !grid->has_cell[side];
    }
    grid->n = grid->width - grid->margin[0] - grid->margin[1];
  }
}

// The size of the square that the rows make, alone or above padding or another square; or REFUSED.
static int find_size(board_reader *reader, const grid *grid) {
  const record *const next = grid->next;
  const int n = grid->n;
  int rows = grid->count, ended = 0;
  while (rows > n && !is_faint(grid->rows[0]) && is_faint(grid->rows[rows - 1])) rows--;
  // A separator at the end of each row looks like one more column.
  while (ended < rows && grid->rows[ended]->marks[grid->width - 1] == ' ') ended++;
  if (ended == rows && rows == n - 1 && n > 2) return rows;
  if (n > 0 && (rows == n || rows >= 2 * n)) return n;
  if (n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (rows > n) return REFUSE(grid->rows[NQ_MAX(n, 0)], "the grid has more rows than columns");
  if (is_row(next) && next->count != grid->width)
    return REFUSE(next, "this row has %d squares, not %d", n + next->count - grid->width, n);
  if (is_row(next) || (next->kind == RECORD_TITLE && next->gap <= grid->spacing))
    return REFUSE(next, "a %s comes after %d of the grid's %d rows",
                  is_row(next) ? "blank line" : "title", rows, n);
  return REFUSE(reader, "the grid has %d row%s, but %d columns", rows, rows == 1 ? "" : "s", n);
}

// False at a number, which is no cell.
static bool fill_row(position *position, int row, const char *marks, const char *queen) {
  const char *const pieces = !queen || *queen == '1' ? "Q1xX#" : "QxX#";
  for (int at = 0; (at += (int)strcspn(marks + at, pieces)) < position->n; at++)
    (strchr("Q1", marks[at]) ? position->queens : position->blocks)[row] |= 1U << at;
  return !memchr(marks, 'n', (size_t)position->n);
}

// A grid on one line shows itself by one queen in each row.
static bool read_flat_grid(const record *line, const char *queen, position *flat) {
  position read = {.n = 4};
  while (read.n * read.n < line->count && read.n < NQ_MAX_N) read.n++;
  bool is_grid = read.n * read.n == line->count;
  for (int row = 0; is_grid && row < read.n; row++)
    is_grid = fill_row(&read, row, line->marks + row * read.n, queen) &&
              nq_popcount(read.queens[row]) == 1;
  if (is_grid) *flat = read;
  return is_grid;
}

// People also draw their queens with X, or their empty squares.
static bool has_doubtful_blocks(const grid *grid, const position *read) {
  bool has_x = false, has_capital = false;
  position swapped = {.n = read->n};
  for (int row = 0; row < read->n; row++) {
    has_x |= strpbrk(grid->rows[row]->marks, "xX") && !grid->rows[row]->is_json;
    has_capital |= strchr(grid->rows[row]->marks, 'X') != NULL;
    swapped.queens[row] = read->blocks[row];
  }
  const int n = read->n, queens = position_queens(read), blocks = position_queens(&swapped);
  char conflicts[CONFLICTS_SIZE];
  return has_x &&
         (queens ? queens < n && queens + blocks == n * n
                 : has_capital || (blocks == n && !describe_conflicts(&swapped, conflicts)));
}

int parse_grid(board_reader *reader, position *position) {
  const record *const first = PEEK(0), *const model = find_model(reader);
  const char *const queen = reader->records.marks.queen;
  if (!model || read_flat_grid(first, queen, position)) return model != NULL;
  if (first->count > WIDEST) return REFUSE(first, TOO_LARGE);
  grid grid = {.width = first->count};
  gather_rows(reader, &grid, model);
  // Numbers with no row against them are columns.
  if (first->is_digits && (grid.count == 1 || first->count == 1 || !grid.rows[1]->is_digits))
    return 0;
  if (grid.count == 1 && has_marks(first, NUMBERS) &&
      (!is_row(grid.next) || grid.next->gap || grid.next->count < 3))
    return 0;
  const int n = position->n = find_size(reader, &grid);
  if (n == REFUSED || n > NQ_MAX_N) return REFUSE(first, TOO_LARGE); // the first error stands

  for (int row = 0; row < n; row++) {
    const record *const cells = grid.rows[row];
    if (!fill_row(position, row, cells->marks + grid.margin[0], queen))
      return REFUSE(cells, "a number in this row is not a queen, an empty square or a block");
    for (int side = 0; side < 2; side++) {
      if (!grid.has_label[side]) continue;
      const int at = side ? grid.width - grid.margin[1] : grid.margin[0] - 1;
      const int step = grid.rows[n > 1]->numbers[at] > first->numbers[at] ? 1 : -1;
      if (cells->numbers[at] != first->numbers[at] + step * row)
        return REFUSE(cells, "the row labels do not count up or down in ones");
    }
  }
  if (has_doubtful_blocks(&grid, position))
    return REFUSE(first, "X may or may not be a block; give --blocked X, or else --queen %s",
                  position_queens(position) ? "Q" : "X");
  reader->grid_spacing = grid.spacing;
  return grid.ahead[n - 1] + 1;
}

// "1 2 3 4" against a grid is layout. No two neighbours in a solution are that close, so a list
// with some that are may be those numbers or the grid's first row, mistyped.
int parse_column_numbers(board_reader *reader, position *position) {
  (void)position;
  const record *const list = PEEK(0), *row = NULL;
  if (!has_marks(list, NUMBERS " |") || list->depth || list->label || !strchr(list->marks, 'n'))
    return 0;
  const short *const numbers = list->numbers + strspn(list->marks, " |");
  const int length = list->is_digits ? list->count : list->tokens;
  int in_order = *numbers <= 1, close = 0;
  for (int i = 1; i < length; i++) {
    in_order += numbers[i] == *numbers + i;
    close +=
        numbers[i - 1] >= 0 && (numbers[i] == numbers[i - 1] + 1 || !(numbers[i] | numbers[i - 1]));
  }
  if (!close || length < 3 || (is_row(list) && in_order < length - 1)) return 0;
  const bool is_below = reader->size && list->gap <= reader->grid_spacing;
  int ahead = 1;
  while (!is_below && ((row = GLANCE(ahead))->kind == RECORD_RULE || is_faint(row))) ahead++;
  if (row && (!is_row(row) || row->depth || row->count < length - 1 || row->count < 3)) return 0;
  if (row && has_marks(row, NUMBERS) && !is_row(PEEK(ahead + 1)) &&
      PEEK(ahead + 1)->kind != RECORD_RULE)
    return 0;
  if (in_order == length && (row ? row->count <= length + 4 : length == reader->size))
    return LAYOUT;
  return row && PEEK(1)->gap
             ? 0
             : REFUSE(list, "this may be part of the grid; set it apart with a blank line");
}
