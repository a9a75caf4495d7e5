// nqueens-textbook queens: three searches, and a sum that counts the solutions without finding
// them.
#include "backtrack/textbook.h"
#include "formats/solution_writer.h"
#include "textbook/colour_split.h"
#include "textbook/size.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option method_option = {
    "method", "M", "filter, pruned, backtrack (the default) or split (counts only)"};

typedef struct {
  uint64_t solutions, nodes;
} tally;

static void print_board(int n, const int queen[]) {
  char text[LONGEST_SOLUTION];
  printf("%.*s\n", (int)(write_binary(text, n, queen) - text), text);
  if (ferror(stdout)) flush_output();
}

// ---- Permutations, pruned as they grow ----

static bool shares_a_diagonal(const int queen[], int row) {
  for (int above = 0; above < row; above++)
    if (abs(queen[above] - queen[row]) == row - above) return true;
  return false;
}

// No permutation that begins with a clash is a solution, so none of those is built.
static void grow(tally *tally, int n, int queen[], bool used[], int row) {
  tally->nodes++;
  if (row == n) {
    print_board(n, queen);
    tally->solutions++;
    return;
  }
  for (int column = 0; column < n; column++) {
    queen[row] = column;
    if (used[column] || shares_a_diagonal(queen, row)) continue;
    used[column] = true;
    grow(tally, n, queen, used, row + 1);
    used[column] = false;
  }
}

// ---- The command ----

static tally solve(const char *method, int n) {
  nq_board board;
  nq_board_init(&board, n);
  nq_watch unwatched = {0};
  nq_worker worker = {.watch = &unwatched};
  tally tally = {0};
  if (!method || strcmp(method, "backtrack") == 0) {
    tally.solutions = nq_backtrack(&worker, &board, print_board);
    tally.nodes = worker.work + tally.solutions;
  } else if (strcmp(method, "filter") == 0) {
    tally.solutions = nq_filter_permutations(&worker, &board, print_board);
    tally.nodes = worker.work;
  } else if (strcmp(method, "pruned") == 0) {
    grow(&tally, n, (int[NQ_MAX_N]){0}, (bool[NQ_MAX_N]){0}, 0);
  } else if (strcmp(method, "split") == 0) {
    if (n > LARGEST_SPLIT)
      fail(EXIT_BAD_INPUT, "the split method takes N up to %d, not %d; for more, use nqueens count",
           LARGEST_SPLIT, n);
    tally.solutions = count_by_colours(n, &tally.nodes);
  } else {
    fail(EXIT_BAD_INPUT, "unknown method '%s'; the methods are filter, pruned, backtrack, split",
         method);
  }
  return tally;
}

static exit_status run(const arguments *arguments) {
  const tally tally = solve(option_text(arguments, &method_option), read_size(arguments));
  printf("Total Answer: %" PRIu64 "\n", tally.solutions);
  flush_output();
  fprintf(stderr, "nodes visited: %" PRIu64 "\n", tally.nodes);
  return EXIT_DONE;
}

const command queens_command = {
    .name = "queens",
    .operands = "[N]",
    .summary = "Draw or count the solutions, and say how much searching that took",
    .options = (const option *const[]){&method_option, NULL},
    .most_operands = 1,
    .run = run,
};
