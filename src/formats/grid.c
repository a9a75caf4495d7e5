// Boards that are drawn: n rows of n cells, with perhaps margins at their ends and rules between.
#include "formats/spellings.h"

#include <assert.h>
#include <stdlib.h>

enum { WIDEST = NQ_MAX_N + 4 };

typedef struct {
  const record *rows[2 * WIDEST], *next; // the record that ended them
  int ahead[2 * WIDEST];                 // where each is among the records
  int count, width, spacing;
  bool has_label[2], has_cell[2]; // in some row, on the left and on the right
  int margin[2], n;               // a margin is the outside of a frame, and then labels
} grid;

bool is_row(const record *record) {
  if (record->kind != RECORD_NUMBERS)
    return record->kind == RECORD_CELLS || record->kind == RECORD_FAINT;
  // With labels, it must differ from a list of columns such as "2 0 1" or "2 0 1 3".
  const int first = record->numbers[0], last = record->numbers[record->count - 1];
  int large = 0;
  for (int i = 0; i < record->width; i++) large += record->marks[i] == 'n';
  return !large || (record->width > 3 && !record->is_digits &&
                    large == 1 + (first == last && first > 1 && record->count > 1));
}

// A faint record is a row if the model is written in the same way. A first 0 may be a label.
static bool is_like(const record *faint, const record *model) {
  const char *const cells = model->marks + (*model->marks == '0');
  const char *const empty = strpbrk(faint->marks, "-_");
  return faint->width == model->width && faint->has_bars == model->has_bars &&
         (strchr(cells, empty ? *empty : ' ') || !strpbrk(cells, " .-_0"));
}

// The row that shows how the others are written: the first that is not faint, unless a whole empty
// board comes before it. Lines of tabs alone are blank lines.
static const record *find_model(board_reader *reader) {
  const record *const first = PEEK(0), *next;
  const bool may_be_empty = first->width > 1 && *first->opening != '\t';
  for (int i = 0, alike = 0; (next = PEEK(i))->kind == RECORD_FAINT || next->kind == RECORD_RULE;
       i++)
    if (may_be_empty && next->kind == RECORD_FAINT && is_like(next, first) &&
        ++alike == first->width)
      return first;
  return is_row(next) && (next == first || is_like(first, next)) ? next : NULL;
}

// Gathers evenly spaced rows of one width. It goes on past the last, to see that it is the last.
static void gather_rows(board_reader *reader, grid *grid, const record *model) {
  for (int i = 0, gap = 0; grid->count < 2 * grid->width; i++) {
    const bool is_whole = i && grid->count >= grid->n;
    const record *const row = grid->next =
        is_whole && grid->count % NQ_MAX(grid->n, 1) == 0 ? GLANCE(i) : PEEK(i);
    gap = NQ_MAX(gap, row->gap);
    if (grid->count > 1 && gap > grid->spacing) return;
    if (row->kind == RECORD_RULE || (row->kind == RECORD_FAINT && !is_like(row, model))) continue;
    if (!is_row(row) || row->width != grid->width) return;
    const bool begins_another =
        row->depth > 1 || row->is_json ? !row->is_sibling : row->label > model->label;
    if (is_whole && begins_another) return;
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
  while (rows > n && grid->rows[0]->kind != RECORD_FAINT &&
         grid->rows[rows - 1]->kind == RECORD_FAINT)
    rows--;
  // A separator at the end of each row looks like one more column; but so does a row that is
  // mistyped, and has become some other record above or below.
  const bool is_apart =
      (next->gap || next->kind < RECORD_SQUARES) &&
      (PEEK(0)->gap || PEEK(-1)->kind < RECORD_SQUARES || PEEK(-1)->value == rows);
  while (ended < rows && grid->rows[ended]->marks[grid->width - 1] == ' ') ended++;
  if (is_apart && ended == rows && rows == n - 1 && rows > 1 && rows <= NQ_MAX_N) return rows;
  if (n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (n > 0 && (n > 1 || grid->width > 2) && (rows == n || rows >= 2 * n)) return n;
  if (rows > n) return REFUSE(grid->rows[NQ_MAX(n, 0)], "the grid has more rows than columns");
  if (is_row(next) && next->width != grid->width)
    return REFUSE(next, "this row has %d squares, not %d", n + next->width - grid->width, n);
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
  while (read.n * read.n < line->width && read.n < NQ_MAX_N) read.n++;
  bool is_grid = read.n * read.n == line->width;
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

static int label_of(const record *row, int side) {
  return row->count ? row->numbers[side * (row->count - 1)] : INT16_MIN;
}

static bool labels_are_in_order(const grid *grid, int side, int row) {
  const int first = label_of(grid->rows[0], side), second = label_of(grid->rows[row > 0], side);
  return !grid->has_label[side] ||
         label_of(grid->rows[row], side) == first + (second > first ? row : -row);
}

// Without one, even one that is a cell too long or short, a row of numbers is a list or a total.
static bool has_second_row(const grid *grid) {
  const record *const row = grid->count > 1 ? grid->rows[1] : grid->next;
  if (grid->rows[0]->is_digits && (row->tokens != 1 || row->depth)) return false;
  return grid->count > 1 ||
         (is_row(row) && !row->gap && grid->width > 2 && abs(row->width - grid->width) < 2);
}

int parse_grid(board_reader *reader, position *position) {
  const record *const first = PEEK(0), *const model = find_model(reader);
  const char *const queen = reader->records.marks.queen;
  if (!model || first->width < 2) return OTHER_SPELLING;
  if (read_flat_grid(first, queen, position)) return 1;
  if (first->width > WIDEST) return REFUSE(first, TOO_LARGE);
  grid grid = {.width = first->width};
  gather_rows(reader, &grid, model);
  assert(grid.count > 0 && grid.next && grid.rows[0]);
  if (first->count == first->width && !has_second_row(&grid)) return OTHER_SPELLING;
  const int n = position->n = find_size(reader, &grid);
  if (n == REFUSED) return REFUSED;
  for (int row = 0; row < n; row++) {
    assert(grid.rows[row]);
    if (!fill_row(position, row, grid.rows[row]->marks + grid.margin[0], queen))
      return REFUSE(grid.rows[row], "this row has a number that is no cell");
    if (!labels_are_in_order(&grid, 0, row) || !labels_are_in_order(&grid, 1, row))
      return REFUSE(grid.rows[row], "the row labels do not count up or down in ones");
  }
  if (has_doubtful_blocks(&grid, position))
    return REFUSE(first, "X may or may not be a block; give --blocked X, or else --queen %s",
                  position_queens(position) ? "Q" : "X");
  reader->grid_spacing = grid.spacing;
  return grid.ahead[n - 1] + 1;
}
