// Backtracking that always fills the row or column with the fewest squares left, and gives up as
// soon as one has none. A step passes over all the open rows, so it pays only where blocked
// squares make some lines far tighter than others.
#include "backtrack/tight.h"

#include "core/board.h"
#include "core/random.h"
#include "core/system/clock.h"
#include "util/bits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// The open squares of one row or one column. Either `rows` or `columns` has a single member.
typedef struct {
  uint32_t rows, columns;
  int squares;
} line;

typedef struct {
  uint32_t rows, columns;  // that have no queen yet
  uint32_t open[NQ_MAX_N]; // the squares left in each of those rows; see also with_queens
  line next;               // the line to fill; it has no squares at a dead end or a solution
} node;

// ---- One step ----

// A count for each column at once: bit c of plane[p] is bit p of column c's count.
enum { PLANES = 6 };
typedef struct {
  uint32_t plane[PLANES];
} column_counts;

static void add_row(column_counts *counts, uint32_t carry) {
  for (int p = 0; p < PLANES; p++) {
    counts->plane[p] ^= carry;
    carry &= ~counts->plane[p];
  }
}

static line tightest_column(const column_counts *counts, uint32_t columns) {
  int squares = 0;
  for (int p = PLANES - 1; p >= 0; p--) {
    const uint32_t fewer = columns & ~counts->plane[p];
    columns = fewer ? fewer : columns;
    squares = 2 * squares + !fewer;
  }
  return (line){.columns = columns & -columns, .squares = squares};
}

static line row_line(const node *at, int row) {
  return (line){1U << row, at->open[row], nq_popcount(at->open[row])};
}

// Ties go to rows, and then to the top or the left. The tasks depend on this, so it is frozen.
static line tightest_line(const node *at) {
  if (!at->rows) return (line){0};
  column_counts counts = {{0}};
  int least = INT32_MAX; // squares * NQ_MAX_N + row, so that finding it needs no branch
  for (uint32_t rows = at->rows; rows; rows &= rows - 1) {
    const int row = nq_lowest(rows);
    least = NQ_MIN(least, row_line(at, row).squares * NQ_MAX_N + row);
    add_row(&counts, at->open[row]);
  }
  line column = tightest_column(&counts, at->columns);
  if (least / NQ_MAX_N <= column.squares) return row_line(at, least % NQ_MAX_N);
  for (uint32_t rows = column.squares ? at->rows : 0; rows; rows &= rows - 1)
    column.rows |= at->open[nq_lowest(rows)] & column.columns ? rows & -rows : 0;
  return column;
}

static node root_of(const nq_board *board) {
  node root = {.rows = nq_low_bits(board->n), .columns = nq_low_bits(board->n)};
  for (int row = 0; row < board->n; row++) root.open[row] = board->allowed[row];
  root.next = tightest_line(&root);
  return root;
}

// The root for a search of some rows only, and of the columns that their squares lie in.
static node root_on_rows(const nq_board *board, uint32_t rows) {
  node root = {.rows = rows};
  for (; rows; rows &= rows - 1)
    root.columns |= root.open[nq_lowest(rows)] = board->allowed[nq_lowest(rows)];
  root.next = tightest_line(&root);
  return root;
}

// Puts a queen on the line's open square number `choice`, counting from 0.
static void place(const node *parent, line line, int choice, node *child) {
  const bool is_column = line.rows & (line.rows - 1);
  const int row = nq_nth_lowest(line.rows, is_column ? choice : 0);
  const uint32_t queen = 1U << nq_nth_lowest(line.columns, is_column ? 0 : choice);
  child->rows = parent->rows & ~(1U << row);
  child->columns = parent->columns & ~queen;
  for (uint32_t rows = child->rows; rows; rows &= rows - 1) {
    const int other = nq_lowest(rows), distance = abs(other - row);
    child->open[other] = parent->open[other] & ~(queen | queen << distance | queen >> distance);
  }
  child->next = tightest_line(child);
}

// As place(), but the child also records the queens so far, each as the only square of its row.
// That takes a copy of the whole node, so a count, which has no use for the queens, calls place().
static node with_queens(const node *parent, int choice) {
  node child = *parent;
  place(parent, parent->next, choice, &child);
  child.open[nq_lowest(parent->rows ^ child.rows)] = parent->columns ^ child.columns;
  return child;
}

// ---- Searches ----

// The solutions below a node. It stops early once it has `enough`.
static uint64_t search(nq_worker *worker, const node *at, uint64_t enough) {
  uint64_t solutions = !at->rows;
  for (int choice = 0; choice < at->next.squares && solutions < enough; choice++) {
    if (nq_worker_step(worker)) break;
    node child;
    place(at, at->next, choice, &child);
    solutions += search(worker, &child, enough - solutions);
  }
  return solutions;
}

bool nq_has_solution(nq_worker *worker, const nq_board *settled) {
  const node root = root_on_rows(settled, nq_board_open_rows(settled));
  return search(worker, &root, 1);
}

static void visit_below(nq_worker *worker, const node *at, nq_way_visitor *visit, void *context) {
  if (!at->rows) visit(at->open, context);
  for (int choice = 0; choice < at->next.squares && !nq_worker_step(worker); choice++) {
    const node child = with_queens(at, choice);
    visit_below(worker, &child, visit, context);
  }
}

void nq_visit_ways(nq_worker *worker, const nq_board *board, uint32_t rows, nq_way_visitor *visit,
                   void *context) {
  const node root = root_on_rows(board, rows);
  assert(nq_popcount(root.columns) <= nq_popcount(root.rows)); // the search fills every column
  visit_below(worker, &root, visit, context);
}

// The line that the vector engine would fill. It gives up only if one of the next two rows has no
// square left.
static line top_line(const node *at) {
  const uint32_t below = at->rows & (at->rows - 1);
  if (!at->rows || (below && !at->open[nq_lowest(below)])) return (line){0};
  return row_line(at, nq_lowest(at->rows));
}

// ---- The size of a search ----

// Rubinstein's stochastic enumeration. A few nodes, the beam, are a sample of one level of the
// tree, and the next beam is drawn from their children. Knuth's single path, which is a beam of
// one, seldom gets as deep as the levels that hold most of the nodes.
static double follow_beam(const node *root, nq_order order, uint64_t *random) {
  node beams[2][NQ_BEAM], *beam = beams[0], *below = beams[1];
  beam[0] = *root;
  double nodes = 0, weight = 1; // how many nodes each one in the beam stands for
  for (int width = 1;;) {
    int children = 0;
    for (int i = 0; i < width; i++) {
      if (order == NQ_TOP_DOWN) beam[i].next = top_line(&beam[i]);
      children += beam[i].next.squares;
    }
    if (!children) return nodes;
    nodes += weight * children;
    width = NQ_MIN(children, NQ_BEAM);
    weight *= (double)children / width;

    // Divide the children into `width` equal stretches, and take a random child from each.
    for (int i = 0, parent = 0, passed = 0; i < width; i++) {
      const int child = (i * children + (int)nq_random_below(random, (uint64_t)children)) / width;
      while (child >= passed + beam[parent].next.squares) passed += beam[parent++].next.squares;
      place(&beam[parent], beam[parent].next, child - passed, &below[i]);
    }
    node *const spent = beam;
    beam = below;
    below = spent;
  }
}

static double estimate_size(const node *root, nq_order order, int beams, uint64_t *random) {
  double nodes = 0;
  for (int i = 0; i < beams; i++) nodes += follow_beam(root, order, random);
  return nodes / beams;
}

double nq_search_size(const nq_board *board, nq_order order, int beams) {
  nq_board settled = *board;
  if (order == NQ_TOP_DOWN && !nq_board_settle(&settled)) return 0;
  node root = root_of(&settled);
  if (order == NQ_TOP_DOWN) root.rows = nq_board_open_rows(&settled);
  uint64_t random = 0;
  return estimate_size(&root, order, beams, &random);
}

// ---- The engine ----

// Replaces the scheme's tasks by their children, and leaves out the dead ends.
static nq_status split_tasks(nq_scheme *scheme) {
  node *const parents = scheme->description;
  size_t room = 0, made = 0;
  for (size_t i = 0; i < scheme->tasks; i++) room += (size_t)parents[i].next.squares;
  scheme->bytes = (room + 1) * sizeof(node);
  node *const children = malloc(scheme->bytes);
  if (!children) return NQ_OUT_OF_MEMORY;
  for (size_t i = 0; i < scheme->tasks; i++)
    for (int choice = 0; choice < parents[i].next.squares; choice++) {
      children[made] = with_queens(&parents[i], choice);
      made += children[made].next.squares || !children[made].rows;
    }
  free(parents);
  scheme->description = children;
  scheme->tasks = made;
  return NQ_OK;
}

// The tasks are the first level of the search tree that is wide enough, from left to right.
static nq_status open_scheme(nq_scheme *scheme) {
  const int n = scheme->board.n;
  const uint64_t enough = UINT64_C(1) << NQ_MIN(n / 2, 12);
  node *const root = malloc(sizeof *root);
  if (!root) return NQ_OUT_OF_MEMORY;
  *root = root_of(&scheme->board);
  scheme->description = root;
  scheme->tasks = 1;
  nq_status status = NQ_OK;
  for (int depth = 0; depth < n && scheme->tasks < enough && status == NQ_OK; depth++)
    status = split_tasks(scheme);
  return status;
}

static nq_board task_board(const nq_scheme *scheme, uint64_t task) {
  const node *tasks = scheme->description;
  nq_board board = {.n = scheme->board.n};
  memcpy(board.allowed, tasks[task].open, sizeof board.allowed);
  return board;
}

static const nq_scheme_kind tightest = {
    .name = "tightest-1", .open = open_scheme, .task_board = task_board};

static nq_u128 count(nq_worker *worker, uint64_t task) {
  const node *tasks = worker->scheme->description;
  return search(worker, &tasks[task], UINT64_MAX);
}

static nq_status stop_at_once(void *context) {
  (void)context;
  return NQ_STOPPED;
}

// Times the search up to its first poll, and scales that by the estimated size of the whole.
static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  const node *tasks = worker->scheme->description;
  nq_watch *const original = worker->watch, watch = {.tick = stop_at_once};
  worker->watch = &watch;
  // The first poll must be a whole interval away.
  const uint64_t before =
      NQ_DIVIDE_UP(worker->work, NQ_STEPS_BETWEEN_POLLS) * NQ_STEPS_BETWEEN_POLLS;
  worker->work = before;
  const nq_cpu_timer timer = nq_start_cpu_timer();
  count(worker, task);
  const double seconds = nq_cpu_seconds_since(timer);
  worker->watch = original;
  if (!nq_watch_has_ended(&watch)) return (nq_times){.cpu_seconds = seconds};
  return (nq_times){.cpu_seconds = seconds *
                                   estimate_size(&tasks[task], NQ_TIGHTEST_FIRST, 8, random) /
                                   (double)(worker->work - before)};
}

const nq_engine nq_tight_engine = {
    .name = "tight",
    .summary = "the tightest row or column first, for boards with many blocks",
    .schemes = (const nq_scheme_kind *const[]){&tightest, NULL},
    .count = count,
    .sample = sample,
};
