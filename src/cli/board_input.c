#include "cli/board_input.h"

#include "formats/squares.h"
#include "util/bits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const option board_option = {"board", "FILE",
                             "read queens and blocks from FILE (-: standard input)"};
const option place_option = {"place", "SQUARES",
                             "queens to keep, such as b4,d5 (a1 is bottom left)"};
const option block_option = {"block", "SQUARES",
                             "squares to avoid, such as c3, a1-h8 or diagonals"};
const option base_option = {"base", "0|1",
                            "the first column's number, in a file of columns or pairs"};
const option queen_option = {"queen", "MARK", "the queen's mark in a grid; all others are empty"};
const option blocked_option = {"blocked", "MARK", "the mark of a blocked square in a grid"};

// ---- Files ----

static const char *read_mark(const arguments *arguments, const option *option,
                             char text[MARK_SIZE]) {
  const char *const given = option_text(arguments, option);
  if (!given) return NULL;
  snprintf(text, MARK_SIZE, "%s", given);
  simplify_symbols(text);
  const int length = word_length(text);
  if (strlen(given) >= MARK_SIZE || !length || !has_only(text + length, " "))
    fail(EXIT_BAD_INPUT, "--%s takes one mark, such as X or *, not '%s'", option->name, given);
  text[length] = '\0';
  return text;
}

static void catch_up(void *context) {
  const board_file *const file = context;
  if (file->catch_up) file->catch_up(file->context);
  flush_output();
}

void open_board_file(board_file *file, const arguments *arguments, const char *path, int n) {
  const int base = option_text(arguments, &base_option)
                       ? (int)option_number(arguments, &base_option, 0, 1, 0)
                       : BASE_UNKNOWN;
  const named_marks marks = {read_mark(arguments, &queen_option, file->queen),
                             read_mark(arguments, &blocked_option, file->blocked)};
  if (marks.queen && marks.blocked && strcmp(marks.queen, marks.blocked) == 0)
    fail(EXIT_BAD_INPUT, "--queen and --blocked name the same mark");
  const bool is_stdin = strcmp(path, "-") == 0;
  file->name = is_stdin ? "standard input" : path;
  file->arguments = arguments;

  file->least_n = NQ_MAX_N;

  const int input = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (input < 0) fail(EXIT_BAD_INPUT, "cannot open '%s': %s", path, strerror(errno));
  file->reader.n = n;
  file->reader.base = base;
  file->reader.file.marks = marks;
  file->reader.file.source.file = input;
  // A program that sends one board at a time must get its answer without sending more.
  file->reader.file.source.before_waiting = catch_up;
  file->reader.file.source.context = file;
}

#define REFUSE_BOARD(file, format, ...)                                                            \
  (catch_up(file),                                                                                 \
   fail(EXIT_BAD_INPUT, "%s: line %ld: " format, (file)->name, (file)->reader.line, __VA_ARGS__))

static bool take_position(board_file *file, position *position) {
  if (read_position(&file->reader, position)) {
    file->has_queens = file->has_queens || position_queens(position);
    return true;
  }
  const line_source *const source = &file->reader.file.source;
  if (!*source->error) return false;
  catch_up(file);
  fail(EXIT_BAD_INPUT, "%s: %s", file->name, source->error);
}

static void close_board_file(board_file *file) {
  const board_reader *const reader = &file->reader;
  catch_up(file);
  if (reader->titles == 1)
    note("%s: skipped line %ld, which is no board: '%s'", file->name, reader->first_title_line,
         reader->first_title);
  if (reader->titles > 1)
    note("%s: skipped %ld lines that are no board, from line %ld: '%s'", file->name, reader->titles,
         reader->first_title_line, reader->first_title);
  if (reader->file.marks.queen && reader->size && !file->has_queens)
    note("%s: no square has the mark '%s' that --queen names", file->name, file->queen);
  close(reader->file.source.file);
}

bool next_position(board_file *file, position *position) {
  if (take_position(file, position)) return true;
  close_board_file(file);
  return false;
}

static void check_size(board_file *file, const position *position) {
  const int n = file->reader.n;
  if (file->reader.size_is_unknown)
    REFUSE_BOARD(file, "these squares fit any board from %d up; give N", position->n);
  if (n && n != position->n)
    REFUSE_BOARD(file, "the board is %d x %d, but N is %d", position->n, position->n, n);
}

static position read_named_file(const arguments *arguments) {
  static board_file file;
  open_boards(&file, arguments);
  position only, second;
  if (!take_position(&file, &only)) fail(EXIT_BAD_INPUT, "%s: it is empty", file.name);
  const long line = file.reader.line;
  const bool size_is_unknown = file.reader.size_is_unknown;
  if (take_position(&file, &second))
    REFUSE_BOARD(&file, "a second board; --%s takes one", board_option.name);
  file.reader.line = line;
  file.reader.size_is_unknown = size_is_unknown;
  check_size(&file, &only);
  close_board_file(&file);
  return only;
}

// ---- Options ----

static void apply_options(const arguments *arguments, position *position) {
  char error[ERROR_SIZE];
  for (int i = 0; i < arguments->option_count; i++) {
    const given_option *const given = &arguments->options[i];
    const bool blocks = given->option == &block_option;
    if ((blocks || given->option == &place_option) &&
        !mark_squares(given->text, blocks, position->n,
                      blocks ? position->blocks : position->queens, error))
      fail(EXIT_BAD_INPUT, "--%s %s", given->option->name, error);
  }
}

static void note_obstacles(const position *position) {
  char conflicts[CONFLICTS_SIZE];
  if (describe_conflicts(position, conflicts)) note("queens attack each other: %s", conflicts);
  for (int row = 0; row < position->n; row++)
    for (uint32_t both = position->queens[row] & position->blocks[row]; both; both &= both - 1)
      note("the queen on %s stands on a blocked square",
           name_square(position->n, row, nq_lowest(both)).text);
}

static nq_board finish_board(const arguments *arguments, position position) {
  apply_options(arguments, &position);
  note_obstacles(&position);
  return position_board(&position);
}

// A repeated option usually replaces the earlier one. But someone who gives --board twice probably
// wants both files, so we refuse it.
static const char *board_path(const arguments *arguments) {
  int files = 0;
  for (int i = 0; i < arguments->option_count; i++)
    files += arguments->options[i].option == &board_option;
  if (files > 1) fail(EXIT_BAD_INPUT, "--board is given %d times; it takes one file", files);
  if (!files && option_text(arguments, &base_option))
    fail(EXIT_BAD_INPUT, "--base applies to a file of columns, but there is no --board");
  if (!files && option_text(arguments, &queen_option))
    fail(EXIT_BAD_INPUT, "--queen applies to a grid in a file, but there is no --board");
  if (!files && option_text(arguments, &blocked_option))
    fail(EXIT_BAD_INPUT, "--blocked names a mark in the grid of --board; for squares, use --block");
  return option_text(arguments, &board_option);
}

// ---- Operands ----

static int parse_size(const char *text) { return (int)parse_number(text, "N", 1, NQ_MAX_N); }

static void refuse_range(const arguments *arguments, const char *who) {
  if (arguments->operand_count && strstr(*arguments->operands, ".."))
    fail(EXIT_BAD_INPUT, "%s takes one N, not the range '%s'", who, *arguments->operands);
}

void open_boards(board_file *file, const arguments *arguments) {
  const char *const path = board_path(arguments);
  if (!path) fail(EXIT_BAD_INPUT, "--board FILE is missing");
  refuse_range(arguments, "--board");
  open_board_file(file, arguments, path,
                  arguments->operand_count ? parse_size(*arguments->operands) : 0);
}

bool next_board(board_file *file, nq_board *board) {
  position position;
  if (!next_position(file, &position)) return false;
  check_size(file, &position);
  // The squares of --place and --block may not fit a board smaller than any so far. That would end
  // the program, so first print the answers for the earlier boards.
  if (position.n < file->least_n) {
    catch_up(file);
    file->least_n = position.n;
  }
  apply_options(file->arguments, &position);
  *board = position_board(&position);
  return true;
}

int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range) {
  *is_range = false;
  if (board_path(arguments)) {
    *boards = finish_board(arguments, read_named_file(arguments));
    return 1;
  }

  if (!arguments->operand_count)
    fail(EXIT_BAD_INPUT, "N is missing: give a board size from 1 to %d", NQ_MAX_N);
  const char *text = arguments->operands[0], *dots = strstr(text, "..");
  char start[64];
  if (dots) snprintf(start, sizeof start, "%.*s", (int)(dots - text), text);
  const int first = parse_size(dots ? start : text), last = dots ? parse_size(dots + 2) : first;
  if (first > last)
    fail(EXIT_BAD_INPUT, "the range '%s' runs backwards; write %d..%d", text, last, first);

  *is_range = dots;
  for (int n = first; n <= last; n++)
    boards[n - first] = finish_board(arguments, (position){.n = n});
  return last - first + 1;
}

nq_board read_board(const arguments *arguments) {
  refuse_range(arguments, "this");
  nq_board boards[NQ_MAX_N];
  bool is_range;
  read_boards(arguments, boards, &is_range);
  return boards[0];
}
