// Boards that are drawn: n rows of n cells, with perhaps margins at their ends and rules between.
#include "formats/row.h"
#include "formats/spellings.h"

#include <stdlib.h>

typedef struct {
  row *rows, model;               // the model shows how empty cells are written
  int count, spacing, gap;        // rows; the blank lines between them, and before the next
  bool has_cell[2], has_label[2]; // in some row, at the left end and at the right
  int margin[2], n;               // a margin is the outside of a frame, and then a label
  bool may_pause;                 // the writer may be waiting for an answer
} grid;

// Takes the next row, past any rules.
static bool take_next_row(grid *grid, cursor *at, row *row) {
  row->width = *row->marks = 0;
  while (take(at, ",;")) continue;
  for (bool moves = !at->depth && !*at->text; moves; moves = is_rule(at->text, at->file->marks)) {
    if (grid->may_pause && !at->line->next && input_pauses(&at->file->source)) return false;
    if (take_line(at)) grid->gap = NQ_MAX(grid->gap, at->line->gap);
  }
  if (begins_line(at)) take_label(&at->text);
  if (!take_row(at, row)) row->width = *row->marks = 0;
  return row->width && !is_list(row);
}

// The model is the first row that is not faint, unless a whole empty board comes before it. Lines
// of tabs alone are blank lines. Faint lines that begin no grid are layout, if they are few.
static outcome find_model(board_reader *reader, grid *grid, cursor at) {
  const row *const first = grid->rows;
  row *const model = memcpy(&grid->model, first, sizeof *first);
  int alike = 0, nearly = 0;
  for (int lines = 0; is_faint(model) && lines < 3 * WIDEST; lines++) {
    alike += is_like(model, first) && *at.line->text != '\t';
    nearly += abs(model->width - first->width) < 2;
    if (alike == first->width && alike > 1) return GRID;
    if (!take_next_row(grid, &at, model)) break;
  }
  if (!is_faint(first) || (!is_faint(model) && !is_list(model) && is_like(first, model)))
    return GRID;
  if (nearly >= NQ_MAX(first->width - 2, 3) && (first->drawn || nearly > alike))
    return REFUSE("these lines may be a damaged empty grid");
  return first->end.depth ? OTHER_SPELLING : LAYOUT;
}

static void add_row(grid *grid, const row *row) {
  for (int side = 0, edge = 0; side < 2; side++, edge = row->width - 1) {
    grid->has_cell[side] |= row->marks[edge] != '|';
    grid->has_label[side] |= row->marks[row->marks[edge] == '|' ? abs(edge - 1) : edge] == 'n';
    grid->margin[side] = !grid->has_cell[side] + grid->has_label[side];
  }
  grid->n = row->width - grid->margin[0] - grid->margin[1];
  grid->may_pause = ++grid->count % NQ_MAX(grid->n, 1) == 0;
  grid->gap = 0;
}

// Gathers evenly spaced rows of one width. It goes on past the last, to see that it is the last.
static void gather_rows(grid *grid, cursor *at) {
  add_row(grid, grid->rows);
  for (row *row; grid->count < 2 * grid->model.width &&
                 take_next_row(grid, at, row = grid->rows + grid->count);) {
    const bool is_ragged = !row->drawn && abs(row->width - grid->model.width) == 1;
    if (is_faint(row) && !is_like(row, &grid->model) && !is_ragged) continue;
    if (grid->count == 1 && grid->n > 1) grid->spacing = grid->gap;
    if (row->width != grid->model.width || grid->gap > grid->spacing) return;
    add_row(grid, row);
  }
}

// True if what ended the rows may be one more, with a slip. The cursor is where it failed.
static bool may_go_on(const grid *grid, cursor at) {
  const row *const next = &grid->rows[grid->count];
  return !grid->gap &&
         (next->width ? !is_list(next) : peek(&at) && !is_at_end(at) && !is_title(at.line->text));
}

// A line of numbers is a list or a total, unless a second row follows.
static bool is_lone_list(const grid *grid, cursor at) {
  const row *const first = grid->rows;
  if (first->drawn || (first->width > 2 && strpbrk(first->marks, " |"))) return false;
  if (first->width <= 2)
    return first->width < 2 || grid->count < 2 || first[0].words != first[1].words;
  return grid->count < 2 && !may_go_on(grid, at);
}

// The size of the square that the rows make, alone or above padding or another square; or else 0.
static int size_of(const board_reader *reader, grid *grid, cursor at) {

  const int n = grid->n, width = grid->model.width;
  int rows = grid->count, ended = 0;
  if (rows == width && rows > 1 && !grid->has_label[0] &&
      !grid->has_label[1]) // what seemed a frame is cells
    return grid->margin[0] = 0, width;
  while (rows > n && !is_faint(grid->rows) && is_faint(&grid->rows[rows - 1])) rows--;
  // A separator at the end of each row looks like one more column; but so does a mistyped row.
  while (ended < rows && grid->rows[ended].marks[width - 1] == ' ') ended++;
  const bool is_apart = (reader->start.line->gap || reader->last != BOARD) && !may_go_on(grid, at);
  if (ended == rows && rows == n - 1 && rows > 1 && is_apart) return rows;
  return (n > 1 ? rows == n || rows >= 2 * n : rows == n && !may_go_on(grid, at)) ? n : 0;
}

static outcome refuse_shape(board_reader *reader, const grid *grid, cursor at) {
  const int n = grid->n, rows = grid->count, width = grid->rows[rows].width;
  if (rows > n)
    return REFUSE_AT(grid->rows[NQ_MAX(n, 0)].end.line->number,
                     "the grid has more rows than columns");
  if (!width && may_go_on(grid, at)) return refuse_word(reader, at);
  if (width && width != grid->model.width)
    return REFUSE_AT(at.line->number, "this row has %d squares, not %d",
                     n + width - grid->model.width, n);
  return REFUSE("the grid has %d row%s, but %d columns", rows, rows == 1 ? "" : "s", n);
}

// False at a number, which is no cell.
static bool fill_row(position *position, int row, const char *marks) {
  for (int at = 0; (at += (int)strcspn(marks + at, "QxX#")) < position->n; at++)
    (marks[at] == 'Q' ? position->queens : position->blocks)[row] |= 1U << at;
  return !memchr(marks, 'n', (size_t)position->n);
}

// A grid on one line shows itself by one queen in each row.
static bool read_flat_grid(const row *line, position *flat) {
  position read = {.n = 4};
  while (read.n * read.n < line->width && read.n < NQ_MAX_N) read.n++;
  bool is_grid = read.n * read.n == line->width;
  for (int row = 0; is_grid && row < read.n; row++)
    is_grid =
        fill_row(&read, row, line->marks + row * read.n) && nq_popcount(read.queens[row]) == 1;
  if (is_grid) *flat = read;
  return is_grid;
}

static bool has_label_in_order(const grid *grid, int side, int row) {
  if (!grid->has_label[side]) return true;
  const int at = side ? grid->margin[0] + grid->n : grid->margin[0] - 1;
  const int first = grid->rows[0].numbers[at],
            step = grid->rows[row > 0].numbers[at] > first ? 1 : -1;
  return first >= 0 && grid->rows[row].numbers[at] == first + step * row;
}

// People also draw their queens with X, or their empty squares.
static bool has_doubtful_blocks(const grid *grid, const position *read) {
  bool has_x = false, has_capital = false;
  position swapped = {.n = read->n};
  for (int row = 0; row < read->n; row++) {
    has_x |= strpbrk(grid->rows[row].marks, "xX") && !grid->rows[row].is_json;
    has_capital |= strchr(grid->rows[row].marks, 'X') != NULL;
    swapped.queens[row] = read->blocks[row];
  }
  const int n = read->n, queens = position_queens(read), blocks = position_queens(&swapped);
  char conflicts[CONFLICTS_SIZE];
  return has_x &&
         (queens ? queens < n && queens + blocks == n * n
                 : has_capital || (blocks == n && !describe_conflicts(&swapped, conflicts)));
}

// "1 2 3 4" against a grid labels its columns, and a list that is partly so may be that, mistyped.
static outcome skip_column_labels(board_reader *reader, cursor at, const row *line) {
  int numbers = 0, steps = 0; // in a solution, no number is one more than the last
  for (int i = 0; i < NQ_MIN(line->width, WIDEST) && !line->drawn; i++) {
    numbers += line->numbers[i] >= 0;
    steps += i && line->numbers[i - 1] >= 0 && line->numbers[i] == line->numbers[i - 1] + 1;
  }
  const bool is_in_order = steps == numbers - 1 && !reader->label;
  if (numbers < 3 || at.depth || !(is_in_order || (steps && is_list(line)))) return OTHER_SPELLING;
  int rows = reader->last == GRID && at.line->gap <= at.line->previous->gap ? 2 : 0;
  grid below = {.may_pause = !is_in_order};
  for (row row; rows < 2 && take_next_row(&below, &at, &row) && row.width > 2 &&
                (is_in_order || !below.gap);)
    rows += 1 + (row.drawn && !is_faint(&row));
  if (rows < 2) return OTHER_SPELLING;
  return is_in_order ? LAYOUT
                     : REFUSE("this may be part of the grid; set it apart with a blank line");
}

outcome parse_grid(board_reader *reader, cursor *at, position *position) {
  row rows[2 * WIDEST + 1];
  if (!take_row(at, rows)) return OTHER_SPELLING;
  outcome result = skip_column_labels(reader, *at, rows);
  if (result || is_list(rows)) return result;
  if (read_flat_grid(rows, position)) return BOARD;
  grid grid = {.rows = rows};
  if ((result = find_model(reader, &grid, *at)) != GRID) return result;
  if (rows->width > WIDEST) return REFUSE(TOO_LARGE);
  cursor next = *at;
  gather_rows(&grid, &next);
  if (is_lone_list(&grid, next)) return OTHER_SPELLING;
  const int n = position->n = size_of(reader, &grid, next);
  if ((n ? n : grid.n) > NQ_MAX_N) return REFUSE(TOO_LARGE);
  if (!n) return refuse_shape(reader, &grid, next);
  for (int row = 0; row < n; row++) {
    *at = rows[row].end;
    if (!fill_row(position, row, rows[row].marks + grid.margin[0]))
      return REFUSE_AT(at->line->number, "this row has a number that is no cell");
    if (!has_label_in_order(&grid, 0, row) || !has_label_in_order(&grid, 1, row))
      return REFUSE_AT(at->line->number, "the row labels do not count up or down in ones");
  }
  if (has_doubtful_blocks(&grid, position))
    return REFUSE("X may or may not be a block; give --blocked X, or else --queen %s",
                  position_queens(position) ? "Q" : "X");
  return GRID;
}
