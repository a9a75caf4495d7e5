// The program nqueens-textbook, which has the classic searches, written to be read. This file picks
// the command.
//
//   permutations.c  the command `permutations`
//   queens.c        the command `queens`
//   colour_split.h  counts by colours, for `queens --method split`
//   size.h          reads N for those two commands
//   maze.c          the command `maze`, with maze_reader.c and maze_search.c
#include "cli/arguments.h"
#include "nqueens.h"

#include <stdio.h>
#include <string.h>

extern const command permutations_command, queens_command, maze_command;

static const command *const lessons[] = {&permutations_command, &queens_command, &maze_command,
                                         NULL};

static exit_status dispatch(int argc, char **argv) {
  const char *const word = argc > 1 ? argv[1] : "";
  for (int i = 0; lessons[i]; i++)
    if (!strcmp(word, lessons[i]->name)) return run_command(lessons[i], argc - 1, argv + 1);

  if (!strcmp(word, "--version")) {
    puts("nqueens-textbook " NQ_VERSION);
  } else if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
    puts("Usage: nqueens-textbook COMMAND [options]\n"
         "       nqueens-textbook COMMAND --help\n\n"
         "Commands:");
    for (int i = 0; lessons[i]; i++) printf("  %-13s %s\n", lessons[i]->name, lessons[i]->summary);
  } else {
    fail(EXIT_BAD_INPUT, "the command must be permutations, queens or maze, not '%s'", word);
  }
  return EXIT_DONE;
}

int main(int argc, char **argv) {
  const exit_status status = dispatch(argc, argv);
  flush_output();
  leave(status);
}
