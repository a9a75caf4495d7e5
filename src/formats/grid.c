// Parses a board that is drawn as n rows of n cells. The rows may have margins at their ends, which
// hold a frame or labels, and may have rules between them.
#include "formats/row.h"
#include "formats/spellings.h"

enum { MOST_ROWS = 2 * (NQ_MAX_N + 4) }; // twice the widest row, with its frame and labels

typedef struct {
  // rows[count] is the row that did not fit the grid. Its width is 0 if there was no such row.
  row *rows;
  int count, width, faint; // `faint` counts the rows for which is_faint is true
  bool has_numbers;        // some row has a number other than 0 and 1
  int gap;                 // the blank lines after the last row
  int left, n;             // the width of the left margin, and of what is between the margins
} grid;

// A row is faint if it has only dashes or blanks. It is an empty row if the other rows write their
// empty squares in the same way, and otherwise it is a rule.
static bool is_faint(const row *row) {
  return has_only(row->marks, "| -") || has_only(row->marks, "| _");
}

// True if the faint row could be in the same grid as `model`: they are equally wide, and `model`
// does not write its empty cells with a different mark.
static bool is_like(const row *faint, const row *model) {
  const char *const cells = model->marks + (*model->marks == '0'); // a first 0 may be a label
  const char empty = faint->marks[faint->drawn ? strcspn(faint->marks, "-_") : 0];
  return faint->width == model->width && (strchr(cells, empty) || !strpbrk(cells, " .-_0"));
}

// "2413", "2 0 1" and "2 0 1 3" are lists of columns, and not rows with labels.
static bool is_list(const row *row) {
  if (row->drawn || !strchr(row->marks, 'n')) return false;
  if (row->width < 4 || (row->words < 2 && !strpbrk(row->marks, " |"))) return true;
  const int left = *row->marks == '|', right = row->width - 1 - (row->marks[row->width - 1] == '|');
  const bool has_twin_labels = row->numbers[left] > 1 && row->numbers[left] == row->numbers[right];
  return strchr(row->marks + left + has_twin_labels, 'n') != strrchr(row->marks, 'n');
}

// Takes the next row, and skips any rules before it. Unless `must_wait` is set, it gives up when it
// has looked far ahead or the input pauses, since the sender may be waiting for an answer.
static bool take_next_row(cursor *at, row *row, int *gap, bool must_wait) {
  row->width = 0;
  while (take(at, ",;")) continue;
  for (bool moves = !at->depth && !*at->text; moves; moves = is_rule(at->text, at->file->marks)) {
    if (!must_wait && !at->line->next &&
        (at->file->held > 8 * MOST_ROWS || input_pauses(&at->file->source)))
      return false;
    if (take_line(at)) *gap = NQ_MAX(*gap, at->line->gap);
  }
  if (begins_line(at)) take_label(&at->text);
  if (!take_row(at, row)) row->width = 0;
  return row->width && !is_list(row);
}

static int count_in_column(const grid *grid, int column, char mark) {
  int count = 0;
  for (int row = 0; row < grid->count; row++) count += grid->rows[row].marks[column] == mark;
  return count;
}

static bool has_labels(const grid *grid, int column) {
  return grid->has_numbers && count_in_column(grid, column, 'n');
}

// The width of the margin at one edge. A margin has up to two columns: the blank outside a frame,
// and then the labels.
static int margin(const grid *grid, int edge, int inwards) {
  const int frame =
      grid->rows->marks[edge] == '|' && count_in_column(grid, edge, '|') == grid->count;
  return frame + has_labels(grid, edge + frame * inwards);
}

static void add_row(grid *grid) {
  const row *const added = &grid->rows[grid->count++];
  grid->faint += is_faint(added);
  grid->has_numbers |= strchr(added->marks, 'n') != NULL;
  grid->left = margin(grid, 0, 1);
  grid->n = NQ_MAX(grid->width - grid->left - margin(grid, grid->width - 1, -1), 1);
  grid->gap = 0;
}

// Gathers rows that have the same width and are evenly spaced. It reads past the nth row, to find
// out whether the grid really ends there.
static void gather_rows(grid *grid, cursor *at) {
  const row *const first = grid->rows;
  add_row(grid);
  for (int spacing = 0; grid->count < NQ_MIN(2 * grid->width, MOST_ROWS);) {
    row *const next = &grid->rows[grid->count];
    if (!take_next_row(at, next, &grid->gap, grid->count % grid->n)) return;
    const bool has_slip = !next->drawn && abs(next->width - grid->width) == 1;
    if (is_faint(next) && !is_like(next, first) && !has_slip) continue;
    if (grid->count == 1 && grid->n > 1) spacing = grid->gap;
    if (next->width != grid->width || grid->gap > spacing) return;
    if (grid->faint == grid->count && !is_like(first, next)) return;
    add_row(grid);
  }
  grid->rows[grid->count].width = 0;
}

// True if the text after the rows may be another row with a typo. The cursor is at the place where
// that text stopped being a row.
static bool may_go_on(const grid *grid, cursor at) {
  const row *const next = &grid->rows[grid->count];
  if (grid->gap) return false;
  return next->width ? !is_list(next) : peek(&at) && !is_at_end(at) && !is_title(at.line->text);
}

// True if the first row is really a list of columns or a total. A line of numbers is taken as a row
// only if a second row follows it.
static bool is_lone_list(const grid *grid, cursor at) {
  const row *const first = grid->rows;
  if (first->drawn || (grid->width > 2 && strpbrk(first->marks, " |"))) return false;
  if (grid->width > 2) return grid->count < 2 && !may_go_on(grid, at);
  return grid->width < 2 || grid->count < 2 || first[0].words != first[1].words;
}

// True if the rows make a square, which may have another grid or lines of padding below it. This
// also makes the final decision on the margins, and may change `left` and `n`.
static bool is_square(const board_reader *reader, grid *grid, cursor at) {
  int rows = grid->count;
  if (rows == 1) return grid->n == 1 && !may_go_on(grid, at);
  if (rows == grid->width) { // what seemed to be margins are cells
    grid->left = 0;
    grid->n = rows;
  }
  // A separator at the end of every row looks like an extra blank column. Drop that column, unless
  // the real reason for the shape could be that a row is missing.
  const bool may_have_lost_row = grid->faint == rows || may_go_on(grid, at) ||
                                 (reader->last == BOARD && !reader->start.line->gap);
  if (rows == grid->n - 1 && !may_have_lost_row &&
      count_in_column(grid, grid->width - 1, ' ') == rows)
    grid->n = rows;
  if (rows >= 2 * grid->n && grid->n > 1) return true;
  while (rows > grid->n && !is_faint(grid->rows) && is_faint(&grid->rows[rows - 1])) rows--;
  return rows == grid->n;
}

// Judges rows that are all faint. They are an empty board if they make a square, an error if they
// nearly do, and otherwise layout. Spreadsheets pad their files with lines of separators, so a
// square of such lines must be set apart from other boards.
static outcome judge_faint_lines(board_reader *reader, const grid *grid, bool is_board) {
  const row *const first = grid->rows, *const next = &grid->rows[grid->count];
  const line *const line = first->end.line;
  if (first->end.depth) return is_board ? GRID : OTHER_SPELLING;
  if (has_only(line->text, "\t ") || (grid->width < 3 && !first->drawn)) return LAYOUT;
  const bool touches = (reader->last >= BOARD && !line->gap) || (next->width && !grid->gap);
  if (is_board && touches && has_only(first->marks, " "))
    return REFUSE(
        "these lines may be padding or an empty grid; set a grid apart with a blank line");
  if (is_board && grid->n > 1) return GRID;
  const bool is_ragged = next->width && next->width != grid->width && is_faint(next);
  if (grid->count >= NQ_MAX(first->drawn ? grid->n - 1 : grid->width, 3) ||
      (is_ragged && !first->drawn))
    return REFUSE("these lines may be a damaged empty grid");
  return LAYOUT;
}

static int count_dashes(const row *row) {
  int dashes = 0;
  for (const char *mark = row->marks; *mark; mark++) dashes += is_one_of(*mark, "-_.");
  return dashes;
}

// True if the first row may be a list of columns with dashes for its empty rows, as in "1 3 - -".
// If more rows follow, a single number is not enough, since it may be the row's label.
static bool may_be_columns(const grid *grid) {
  const row *const first = grid->rows;
  const int numbers = first->width - first->drawn;
  return first->words == first->width && first->drawn && numbers >= (grid->count > 1 ? 2 : 1) &&
         count_dashes(first) == first->drawn;
}

static outcome refuse_shape(board_reader *reader, const grid *grid, cursor at) {
  if (may_be_columns(grid))
    return REFUSE("unexpected '%c'; among columns, an empty row is -1",
                  *strpbrk(grid->rows->marks, "-_."));
  const int n = grid->n, rows = grid->count, width = grid->rows[rows].width;
  if (rows > n)
    return REFUSE_AT(grid->rows[n].end.line->number, "the grid has more rows than columns");
  if (!width && may_go_on(grid, at)) return refuse_word(reader, at);
  if (width && width != grid->width)
    return REFUSE_AT(at.line->number, "this row has %d squares, not %d", n + width - grid->width,
                     n);
  if (grid->gap ? width : *at.line->text && is_title(at.line->text))
    return REFUSE_AT(at.line->number - !!grid->gap, "a %s comes after %d of the grid's %d rows",
                     grid->gap ? "blank line" : "title", rows, n);
  return REFUSE("the grid has %d row%s, but %d columns", rows, rows == 1 ? "" : "s", n);
}

// False if the row has a number other than 0 and 1, which cannot be a cell.
static bool fill_row(position *position, int row, const char *marks) {
  for (const char *at = marks; (at = strpbrk(at, "QxX#n")) && at < marks + position->n; at++) {
    if (*at == 'n') return false;
    (*at == 'Q' ? position->queens : position->blocks)[row] |= 1U << (at - marks);
  }
  return true;
}

// Reads a whole grid from one line. The line is taken as a grid only if each row then has exactly
// one queen.
static bool read_flat_grid(const row *line, position *flat) {
  position read = {.n = 4};
  while (read.n * read.n < line->width && read.n < NQ_MAX_N) read.n++;
  if (read.n * read.n != line->width) return false;
  for (int row = 0; row < read.n; row++)
    if (!fill_row(&read, row, line->marks + row * read.n) || nq_popcount(read.queens[row]) != 1)
      return false;
  *flat = read;
  return true;
}

// Checks the label of one row, in a column just outside the square. The labels must count up or
// down in ones. A column with no labels passes.
static bool is_in_order(const grid *grid, int row, int column) {
  if (column < 0 || column == grid->width || !has_labels(grid, column)) return true;
  const signed char first = grid->rows[0].numbers[column];
  const int step = grid->rows[row > 0].numbers[column] > first ? 1 : -1;
  return first >= 0 && grid->rows[row].numbers[column] == first + step * row;
}

// True if an X in this grid might not mean a block. People also use X for queens, and for empty
// squares.
static bool has_doubtful_blocks(const grid *grid, const position *read) {
  bool has_x = false, has_capital = false;
  position swapped = {.n = read->n};
  for (int row = 0; row < read->n; row++) {
    if (!read->blocks[row] && grid->n == grid->width) continue;
    has_x |= strpbrk(grid->rows[row].marks, "xX") && !grid->rows[row].is_json;
    has_capital |= strchr(grid->rows[row].marks, 'X') != NULL;
    swapped.queens[row] = read->blocks[row];
  }
  if (!has_x) return false;
  const int n = read->n, queens = position_queens(read), blocks = position_queens(&swapped);
  if (queens) return queens < n && queens + blocks == n * n;
  char conflicts[CONFLICTS_SIZE];
  return has_capital || (blocks == n && !describe_conflicts(&swapped, conflicts));
}

static outcome fill_grid(board_reader *reader, const grid *grid, position *position) {
  position->n = grid->n;
  for (int row = 0; row < grid->n; row++) {
    const long line = grid->rows[row].end.line->number;
    if (!fill_row(position, row, grid->rows[row].marks + grid->left))
      return REFUSE_AT(line, "this row has a number that is no cell");
    if (!is_in_order(grid, row, grid->left - 1) || !is_in_order(grid, row, grid->left + grid->n))
      return REFUSE_AT(line, "the row labels do not count up or down in ones");
  }
  if (!has_doubtful_blocks(grid, position)) return GRID;
  return REFUSE("X may or may not be a block; give --blocked X, or else --queen %s",
                position_queens(position) ? "Q" : "X");
}

// True if the line is directly below a grid, or above a grid. A grid is taken to follow if the next
// row is drawn with marks, or if any two rows follow.
static bool touches_grid(const board_reader *reader, cursor at, bool looks_far) {
  if (reader->last == GRID && at.line->gap <= at.line->previous->gap) return true;
  row below;
  for (int rows = 1, gap = 0; take_next_row(&at, &below, &gap, looks_far); rows++) {
    if (below.width < 3 || (gap && !looks_far)) break;
    if (rows == 2 || (below.drawn && !is_faint(&below))) return true;
  }
  return false;
}

// A line such as "1 2 3 4" next to a grid labels its columns, and is skipped. If only some of its
// numbers count up, it is refused, since it could be either mistyped labels or another board.
static outcome skip_column_labels(board_reader *reader, cursor at, const row *line) {
  int numbers = 0, steps = 0; // in a solution, no number is one more than the last
  for (int i = 0; i < line->width && !line->drawn; i++) {
    numbers += line->numbers[i] >= 0;
    steps += i && line->numbers[i - 1] >= 0 && line->numbers[i] == line->numbers[i - 1] + 1;
  }
  if (numbers < 3 || !steps || at.depth) return OTHER_SPELLING;
  if (steps == numbers - 1 && !reader->label)
    return touches_grid(reader, at, true) ? LAYOUT : OTHER_SPELLING;
  if (!is_list(line) || !touches_grid(reader, at, false)) return OTHER_SPELLING;
  return REFUSE("this may be part of the grid; set it apart with a blank line");
}

outcome parse_grid(board_reader *reader, cursor *at, position *position) {
  row rows[MOST_ROWS + 1];
  if (!take_row(at, rows)) return OTHER_SPELLING;
  if (rows->width == 1 && is_one_of(at->text[-1], CLOSINGS))
    return OTHER_SPELLING; // ["Q"] is no row
  const outcome labels = skip_column_labels(reader, *at, rows);
  if (labels || is_list(rows)) return labels;
  if (read_flat_grid(rows, position)) return BOARD;

  grid grid = {.rows = rows, .width = rows->width};
  cursor next = *at;
  gather_rows(&grid, &next);
  const bool is_all_faint = grid.faint == grid.count;
  if (!is_all_faint && is_lone_list(&grid, next)) return OTHER_SPELLING;
  const bool is_board = is_square(reader, &grid, next);
  const outcome kind = is_all_faint ? judge_faint_lines(reader, &grid, is_board) : GRID;
  if (kind != GRID) return kind;
  if (grid.n > NQ_MAX_N) return REFUSE(TOO_LARGE);
  if (!is_board) return refuse_shape(reader, &grid, next);
  *at = rows[grid.n - 1].end;
  return fill_grid(reader, &grid, position);
}
