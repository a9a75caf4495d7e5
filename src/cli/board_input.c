#include "cli/board_input.h"

#include "util/bits.h"

#include <errno.h>
#include <string.h>

const option board_option = {"board", "FILE",
                             "read queens and blocks from FILE (-: standard input)"};
const option place_option = {"place", "SQUARES",
                             "queens to keep, such as b4,d5 (a1 is bottom left)"};
const option block_option = {"block", "SQUARES", "squares to avoid, such as c3"};
const option base_option = {"base", "0|1",
                            "the first column's number, in a file that lists columns"};

// ---- Files ----

void open_board_file(board_file *file, const arguments *arguments, const char *path, int n) {
  const int base = option_text(arguments, &base_option)
                       ? (int)option_number(arguments, &base_option, 0, 1, 0)
                       : BASE_UNKNOWN;
  const bool is_stdin = strcmp(path, "-") == 0;
  FILE *const stream = is_stdin ? stdin : fopen(path, "re");
  if (!stream) fail(EXIT_BAD_INPUT, "cannot open '%s': %s", path, strerror(errno));
  file->name = is_stdin ? "standard input" : path;
  reader_open(&file->reader, stream, n, base);
}

bool next_position(board_file *file, position *position) {
  if (read_position(&file->reader, position)) return true;
  const line_source *const source = &file->reader.records.source;
  if (*source->error) {
    flush_output();
    fail(EXIT_BAD_INPUT, "%s: %s", file->name, source->error);
  }
  fclose(source->file);
  return false;
}

static position read_only_position(const arguments *arguments, const char *path, int n) {
  board_file file;
  open_board_file(&file, arguments, path, n);
  position only, second;
  if (!next_position(&file, &only)) fail(EXIT_BAD_INPUT, "%s: it is empty", file.name);
  const long line = file.reader.line;
  const bool size_is_unknown = file.reader.size_is_unknown;
  if (next_position(&file, &second))
    fail(EXIT_BAD_INPUT, "%s: line %ld: a second board; --board takes one", file.name,
         file.reader.line);
  if (size_is_unknown)
    fail(EXIT_BAD_INPUT, "%s: line %ld: these squares fit any board from %d up; give N", file.name,
         line, only.n);
  if (n && n != only.n)
    fail(EXIT_BAD_INPUT, "%s: line %ld: the board is %d x %d, but N is %d", file.name, line, only.n,
         only.n, n);
  return only;
}

// ---- Options ----

static void mark_squares(const given_option *given, int n, uint32_t marks[NQ_MAX_N]) {
  const char *rest = given->text;
  int squares = 0;
  for (token token; (token = next_token(&rest)).kind != TOKEN_END || !squares;) {
    if (token.kind == TOKEN_SEPARATOR) continue;
    if (token.kind != TOKEN_SQUARE || token.number < 1 || token.number > n || token.file >= n)
      fail(EXIT_BAD_INPUT, "--%s takes squares from a1 to %s, not '%.*s'", given->option->name,
           name_square(n, 0, n - 1).text, TOKEN_TEXT(token));
    marks[n - token.number] |= 1U << token.file;
    squares++;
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
  for (int i = 0; i < arguments->option_count; i++) {
    const given_option *const given = &arguments->options[i];
    if (given->option == &place_option) mark_squares(given, position.n, position.queens);
    if (given->option == &block_option) mark_squares(given, position.n, position.blocks);
  }
  note_obstacles(&position);
  return position_board(&position);
}

// Unlike other options, a second --board is more likely meant to add to the first than replace it.
static const char *board_path(const arguments *arguments) {
  int files = 0;
  for (int i = 0; i < arguments->option_count; i++)
    files += arguments->options[i].option == &board_option;
  if (files > 1) fail(EXIT_BAD_INPUT, "--board is given %d times; it takes one file", files);
  if (!files && option_text(arguments, &base_option))
    fail(EXIT_BAD_INPUT, "--base applies to a file of columns, but there is no --board");
  return option_text(arguments, &board_option);
}

// ---- Operands ----

static int parse_size(const char *text) { return (int)parse_number(text, "N", 1, NQ_MAX_N); }

static void refuse_range(const arguments *arguments, const char *who) {
  if (arguments->operand_count && strstr(*arguments->operands, ".."))
    fail(EXIT_BAD_INPUT, "%s takes one N, not the range '%s'", who, *arguments->operands);
}

int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range) {
  const char *const path = board_path(arguments);
  *is_range = false;
  if (path) {
    refuse_range(arguments, "--board");
    const int n = arguments->operand_count ? parse_size(*arguments->operands) : 0;
    *boards = finish_board(arguments, read_only_position(arguments, path, n));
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
