// Boards that are drawn: n rows of n cells, with perhaps margins at their ends and rules between.
#include "formats/row.h"
#include "formats/spellings.h"

enum { MOST_ROWS = 2 * (NQ_MAX_N + 4) }; // twice the widest row, with its frame and labels

typedef struct {
  row *rows;               // after the last is the one that ended them, which may have no width
  int count, width, faint; // of the rows; and how many of them are faint
  bool has_numbers;        // in any of the rows, besides 0 and 1
  int gap;                 // the blank lines after the last
  int left, n;             // the width of the left margin, and of what is between the margins
} grid;

// Dashes or blanks alone are faint: an empty row if other rows are like them, and else a rule.
static bool is_faint(const row *row) {
  return has_only(row->marks, "| -") || has_only(row->marks, "| _");
}

// True if the model is as wide, and writes its empty cells in no other way.
static bool is_like(const row *faint, const row *model) {
  const char *const cells = model->marks + (*model->marks == '0'); // which may be a label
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

// Takes the next row, past any rules. Unless it must, it neither looks far nor waits for a writer
// who may want an answer first.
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

// A margin is the outside of a frame, and then a column of labels. Either may be missing.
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

// Gathers evenly spaced rows of one width. It goes on past the last, to see that it is the last.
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

// True if what ended the rows may be one more, with a slip. The cursor is where it failed.
static bool may_go_on(const grid *grid, cursor at) {
  const row *const next = &grid->rows[grid->count];
  if (grid->gap) return false;
  return next->width ? !is_list(next) : peek(&at) && !is_at_end(at) && !is_title(at.line->text);
}

// A line of numbers is a list or a total, unless a second row follows.
static bool is_lone_list(const grid *grid, cursor at) {
  const row *const first = grid->rows;
  if (first->drawn || (grid->width > 2 && strpbrk(first->marks, " |"))) return false;
  if (grid->width > 2) return grid->count < 2 && !may_go_on(grid, at);
  return grid->width < 2 || grid->count < 2 || first[0].words != first[1].words;
}

// True if the rows make a square, alone or above another or above padding. Settles the margins.
static bool is_square(const board_reader *reader, grid *grid, cursor at) {
  int rows = grid->count;
  if (rows == 1) return grid->n == 1 && !may_go_on(grid, at);
  if (rows == grid->width) { // what seemed to be margins are cells
    grid->left = 0;
    grid->n = rows;
  }
  // A separator at the end of each row looks like one more column; but so does a lost row.
  const bool may_have_lost_row = grid->faint == rows || may_go_on(grid, at) ||
                                 (reader->last == BOARD && !reader->start.line->gap);
  if (rows == grid->n - 1 && !may_have_lost_row &&
      count_in_column(grid, grid->width - 1, ' ') == rows)
    grid->n = rows;
  if (rows >= 2 * grid->n && grid->n > 1) return true;
  while (rows > grid->n && !is_faint(grid->rows) && is_faint(&grid->rows[rows - 1])) rows--;
  return rows == grid->n;
}

// Faint lines alone are an empty board if they make a square, and layout unless they nearly do.
// Spreadsheets pad with lines of separators, so such a square must stand apart from other boards.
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

// As in "1 3 - -". A row of a grid may have one number, as its label.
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

// False at a number, which is no cell.
static bool fill_row(position *position, int row, const char *marks) {
  for (const char *at = marks; (at = strpbrk(at, "QxX#n")) && at < marks + position->n; at++) {
    if (*at == 'n') return false;
    (*at == 'Q' ? position->queens : position->blocks)[row] |= 1U << (at - marks);
  }
  return true;
}

// A grid on one line shows itself by one queen in each row.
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

// True if that column, just outside the square, has no labels or has the right one in that row.
static bool is_in_order(const grid *grid, int row, int column) {
  if (column < 0 || column == grid->width || !has_labels(grid, column)) return true;
  const signed char first = grid->rows[0].numbers[column];
  const int step = grid->rows[row > 0].numbers[column] > first ? 1 : -1;
  return first >= 0 && grid->rows[row].numbers[column] == first + step * row;
}

// People also draw their queens with X, or their empty squares.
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

// A line surely stands over a grid if a drawn row follows, or any two rows.
static bool touches_grid(const board_reader *reader, cursor at, bool looks_far) {
  if (reader->last == GRID && at.line->gap <= at.line->previous->gap) return true;
  row below;
  for (int rows = 1, gap = 0; take_next_row(&at, &below, &gap, looks_far); rows++) {
    if (below.width < 3 || (gap && !looks_far)) break;
    if (rows == 2 || (below.drawn && !is_faint(&below))) return true;
  }
  return false;
}

// "1 2 3 4" against a grid labels its columns, and a list that is partly so may be that, mistyped.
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
