// nqueens check
#include "cli/board_input.h"

// False for a conflict.
static bool print_verdict(const board_reader *reader, const position *position) {
  char conflicts[CONFLICTS_SIZE];
  const bool in_conflict = describe_conflicts(position, conflicts);
  const int queens = position_queens(position);
  printf("line %ld: ", reader->line);
  if (in_conflict)
    printf("conflict: %s\n", conflicts);
  else if (queens == position->n)
    puts("solution");
  else if (reader->size_is_unknown)
    printf("partial: %d queen%s\n", queens, queens == 1 ? "" : "s");
  else
    printf("partial: %d of %d queens\n", queens, position->n);
  return !in_conflict;
}

static exit_status run(const arguments *arguments) {
  board_file file;
  open_board_file(&file, arguments, arguments->operand_count ? *arguments->operands : "-", 0);
  exit_status status = EXIT_DONE;
  for (position position; !ferror(stdout) && next_position(&file, &position);)
    if (!print_verdict(&file.reader, &position)) status = EXIT_CHECK_FAILED;
  if (!file.reader.line) note("%s: there are no boards to check", file.name);
  return status;
}

const command check_command = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "Say whether each board in a file is a solution, partial, or in conflict",
    .options = (const option *const[]){&base_option, NULL},
    .most_operands = 1,
    .run = run,
};
