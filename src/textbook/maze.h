// A maze: a grid of S (the start), G (the goal), # (walls) and . (floor).
#pragma once

#include <stddef.h>

enum { LONGEST_SIDE = 4096 };

typedef struct {
  int width, height;
  char *cells;     // row after row
  int start, goal; // indexes into the cells
} maze;

// Reads a maze from the file, or from standard input if the path is "-". An error ends the program.
// The caller frees the cells.
maze read_maze(const char *path);

// Zeroed memory for one item a cell. Failure ends the program.
void *allocate_cells(size_t cells, size_t item_size);

typedef struct {
  int length; // in moves; -1 if there is no path
  int nodes;  // the cells visited
} maze_result;

// Each draws the path that it finds into the cells, as *.
maze_result search_greedily(maze *maze);
maze_result search_with_bound(maze *maze);
