// Two ways through a maze. Both steer by the Manhattan distance to the goal, and neither recurses.
#include "textbook/maze.h"

#include <stdbool.h>
#include <stdlib.h>

enum { DIRECTIONS = 4, WALL = -1 };

typedef struct {
  maze *maze;
  int *steps;     // 1 + the fewest moves that have reached each cell; 0 if none has
  int *came_from; // the cell before, on that way
  int nodes;
} walk;

static int distance_to_goal(const maze *maze, int cell) {
  return abs(cell / maze->width - maze->goal / maze->width) +
         abs(cell % maze->width - maze->goal % maze->width);
}

static int neighbour(const maze *maze, int cell, int direction) {
  static const int down[DIRECTIONS] = {-1, 0, 1, 0}, right[DIRECTIONS] = {0, 1, 0, -1};
  const int row = cell / maze->width + down[direction];
  const int column = cell % maze->width + right[direction];
  if (row < 0 || row >= maze->height || column < 0 || column >= maze->width) return WALL;
  const int next = row * maze->width + column;
  return maze->cells[next] == '#' ? WALL : next;
}

static int *int_for_each_cell(const maze *maze) {
  return allocate_cells((size_t)maze->width * (size_t)maze->height, sizeof(int));
}

static walk begin_walk(maze *maze) {
  const walk walk = {maze, int_for_each_cell(maze), int_for_each_cell(maze), 0};
  walk.steps[maze->start] = 1;
  return walk;
}

static void step(walk *walk, int from, int to) {
  walk->steps[to] = walk->steps[from] + 1;
  walk->came_from[to] = from;
}

static maze_result end_walk(walk *walk) {
  maze *const maze = walk->maze;
  const maze_result result = {walk->steps[maze->goal] - 1, walk->nodes};
  if (result.length > 0)
    for (int cell = maze->goal; (cell = walk->came_from[cell]) != maze->start;)
      maze->cells[cell] = '*';
  free(walk->steps);
  free(walk->came_from);
  return result;
}

// ---- Greedy best-first search ----

// A binary heap of cells, with the nearest to the goal on top.
typedef struct {
  const maze *maze;
  int *cells, count;
} heap;

static bool is_nearer(const heap *heap, int cell, int other) {
  return distance_to_goal(heap->maze, cell) < distance_to_goal(heap->maze, other);
}

static void push(heap *heap, int cell) {
  int at = heap->count++;
  for (; at && is_nearer(heap, cell, heap->cells[(at - 1) / 2]); at = (at - 1) / 2)
    heap->cells[at] = heap->cells[(at - 1) / 2];
  heap->cells[at] = cell;
}

static int pop(heap *heap) {
  const int nearest = heap->cells[0], last = heap->cells[--heap->count];
  int at = 0;
  for (int child; (child = 2 * at + 1) < heap->count; at = child) {
    child += child + 1 < heap->count && is_nearer(heap, heap->cells[child + 1], heap->cells[child]);
    if (!is_nearer(heap, heap->cells[child], last)) break;
    heap->cells[at] = heap->cells[child];
  }
  heap->cells[at] = last;
  return nearest;
}

// Always goes on from the cell that looks nearest, however long the way there was.
maze_result search_greedily(maze *maze) {
  walk walk = begin_walk(maze);
  heap frontier = {maze, int_for_each_cell(maze), 0};
  push(&frontier, maze->start);
  while (frontier.count) {
    const int cell = pop(&frontier);
    walk.nodes++;
    if (cell == maze->goal) break;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      const int next = neighbour(maze, cell, direction);
      if (next == WALL || walk.steps[next]) continue;
      step(&walk, cell, next);
      push(&frontier, next);
    }
  }
  free(frontier.cells);
  return end_walk(&walk);
}

// ---- Depth-first search with a bounding function ----

typedef struct {
  int *cells, count;
} stack;

// No path that begins with the way to this cell can have fewer moves.
static int least_length(const walk *walk, int cell) {
  return walk->steps[cell] - 1 + distance_to_goal(walk->maze, cell);
}

// Goes deep while the bound holds, and sets aside the cells where it fails. True at the goal.
static bool search_within(walk *walk, int bound, stack *within, stack *beyond) {
  while (within->count) {
    const int cell = within->cells[--within->count];
    if (least_length(walk, cell) < bound) continue; // a shorter way to it was searched before
    walk->nodes++;
    if (cell == walk->maze->goal) return true;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      const int next = neighbour(walk->maze, cell, direction);
      if (next == WALL || (walk->steps[next] && walk->steps[next] <= walk->steps[cell] + 1))
        continue;
      step(walk, cell, next);
      stack *const to = least_length(walk, next) <= bound ? within : beyond;
      to->cells[to->count++] = next;
    }
  }
  return false;
}

// The bound starts as low as a path could be, so the first path found is a shortest. A move away
// from the goal adds two to a path, so the bound rises by two.
maze_result search_with_bound(maze *maze) {
  walk walk = begin_walk(maze);
  stack within = {int_for_each_cell(maze), 1}, beyond = {int_for_each_cell(maze), 0};
  within.cells[0] = maze->start;
  int bound = least_length(&walk, maze->start);
  while (within.count && !search_within(&walk, bound, &within, &beyond)) {
    const stack emptied = within;
    within = beyond;
    beyond = emptied;
    bound += 2;
  }
  free(within.cells);
  free(beyond.cells);
  return end_walk(&walk);
}
