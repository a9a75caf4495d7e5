// The command `nqueens-textbook maze`, which reads a maze and draws a path through it.
#include "textbook/maze.h"

#include "cli/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option method_option = {"method", "M",
                                     "greedy, or bound (the default): a shortest path"};

static exit_status run(const arguments *arguments) {
  const char *const method = option_text(arguments, &method_option);
  const bool greedy = method && strcmp(method, "greedy") == 0;
  if (method && !greedy && strcmp(method, "bound") != 0)
    fail(EXIT_BAD_INPUT, "unknown method '%s'; the methods are greedy, bound", method);
  if (!arguments->operand_count)
    fail(EXIT_BAD_INPUT, "FILE is missing: give a maze, or - for standard input");

  maze maze = read_maze(*arguments->operands);
  const maze_result result = greedy ? search_greedily(&maze) : search_with_bound(&maze);
  if (result.length < 0) {
    note("there is no path from S to G (nodes visited: %d)", result.nodes);
  } else {
    for (int row = 0; row < maze.height; row++)
      printf("%.*s\n", maze.width, maze.cells + row * maze.width);
    printf("length: %d\nnodes visited: %d\n", result.length, result.nodes);
  }
  free(maze.cells);
  return result.length < 0 ? EXIT_CHECK_FAILED : EXIT_DONE;
}

const command maze_command = {
    .name = "maze",
    .operands = "FILE",
    .summary = "Draw a path from S to G in a grid of # (walls) and . (floor)",
    .options = (const option *const[]){&method_option, NULL},
    .most_operands = 1,
    .run = run,
};
