#include "cli/messages.h"
#include "formats/line_source.h"
#include "textbook/maze.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *allocate_cells(size_t cells, size_t item_size) {
  void *const memory = calloc(cells, item_size);
  if (!memory) fail(EXIT_SYSTEM_ERROR, "out of memory");
  return memory;
}

static void mark(int *place, int cell, char letter, line_source *source) {
  if (*place >= 0) refuse(source, source->number, "a second %c", letter);
  *place = cell;
}

// Blank lines, and spaces between cells, change nothing.
static bool add_row(maze *maze, line_source *source) {
  int width = 0;
  for (const char *at = source->text; *at; at++) {
    const char letter = (char)toupper((unsigned char)*at);
    if (isspace((unsigned char)letter)) continue;
    if (!strchr("SG#.", letter))
      return refuse(source, source->number, "cell %d is not S, G, # or .", width + 1);
    if (width == LONGEST_SIDE || maze->height == LONGEST_SIDE)
      return refuse(source, source->number, "the maze is larger than %d x %d", LONGEST_SIDE,
                    LONGEST_SIDE);
    const int cell = maze->height * maze->width + width++;
    maze->cells[cell] = letter;
    if (letter == 'S') mark(&maze->start, cell, letter, source);
    if (letter == 'G') mark(&maze->goal, cell, letter, source);
  }
  if (!width) return true;
  if (maze->height++ && width != maze->width)
    return refuse(source, source->number, "this row has %d cells, not %d", width, maze->width);
  maze->width = width;
  return true;
}

maze read_maze(const char *path) {
  const bool is_stdin = strcmp(path, "-") == 0;
  line_source source = {.file = is_stdin ? STDIN_FILENO : open(path, O_RDONLY)};
  if (source.file < 0) fail(EXIT_BAD_INPUT, "cannot open '%s': %s", path, strerror(errno));
  maze maze = {.cells = allocate_cells(LONGEST_SIDE, LONGEST_SIDE), .start = -1, .goal = -1};
  while (next_line(&source) && add_row(&maze, &source)) continue;
  close(source.file);
  if (maze.start < 0 || maze.goal < 0)
    refuse(&source, 0, "the maze has no %c", maze.start < 0 ? 'S' : 'G');
  if (!*source.error) return maze;
  free(maze.cells);
  fail(EXIT_BAD_INPUT, "%s: %s", is_stdin ? "standard input" : path, source.error);
}
