#include "cli/board_input.h"

#include <stdio.h>
#include <string.h>

static int parse_size(const char *text) { return (int)parse_number(text, "N", 1, NQ_MAX_N); }

int read_boards(const arguments *arguments, nq_board boards[NQ_MAX_N], bool *is_range) {
  if (!arguments->operand_count)
    fail(EXIT_BAD_INPUT, "N is missing: give a board size from 1 to %d", NQ_MAX_N);
  const char *text = arguments->operands[0], *dots = strstr(text, "..");
  char start[64];
  if (dots) snprintf(start, sizeof start, "%.*s", (int)(dots - text), text);
  const int first = parse_size(dots ? start : text), last = dots ? parse_size(dots + 2) : first;
  if (first > last)
    fail(EXIT_BAD_INPUT, "the range '%s' runs backwards; write %d..%d", text, last, first);

  *is_range = dots;
  for (int n = first; n <= last; n++) nq_board_init(&boards[n - first], n);
  return last - first + 1;
}

nq_board read_board(const arguments *arguments) {
  nq_board boards[NQ_MAX_N];
  bool is_range;
  read_boards(arguments, boards, &is_range);
  if (is_range) fail(EXIT_BAD_INPUT, "this takes one N, not the range '%s'", *arguments->operands);
  return boards[0];
}
