// nqueens check: says whether each board in a file is a solution.
#include "cli/board_input.h"
#include "util/bits.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

static const option distinct_option = {"distinct", NULL,
                                       "name repeated boards, and exit 1 on any (up to 1 GiB)"};

// ---- Repeats ----

// Boards are kept whole, since a hash could take two different ones for the same.
typedef struct {
  long line;
  uint16_t length, key[]; // the size, and then the queens' squares and the blocks'
} seen_board;

typedef struct {
  void *tree;
  size_t bytes;
} seen_boards;

// NODE_BYTES allows for a node of the tree, and for the most overhead that malloc adds.
enum { MOST_BYTES = 1 << 30, NODE_BYTES = 56 };

static int compare_boards(const void *left, const void *right) {
  const seen_board *const a = left, *const b = right;
  return a->length != b->length ? a->length - b->length
                                : memcmp(a->key, b->key, a->length * sizeof *a->key);
}

static void forget_boards(seen_boards *seen) {
  while (seen->tree) {
    seen_board *const root = *(seen_board **)seen->tree;
    tdelete(root, &seen->tree, compare_boards);
    free(root);
  }
}

// Returns the same board from an earlier line, or adds this one and returns NULL.
static const seen_board *find_or_add(seen_boards *seen, const position *position, long line) {
  uint16_t key[1 + 2 * NQ_MAX_N * NQ_MAX_N];
  uint16_t length = 0;
  key[length++] = (uint16_t)position->n;
  for (int row = 0; row < position->n; row++) {
    const uint64_t marks = position->queens[row] | (uint64_t)position->blocks[row] << NQ_MAX_N;
    for (uint64_t rest = marks; rest; rest &= rest - 1)
      key[length++] = (uint16_t)(2 * NQ_MAX_N * row + nq_lowest(rest));
  }
  const size_t bytes = offsetof(seen_board, key) + length * sizeof *key;
  seen_board *const board = malloc(NQ_MAX(bytes, sizeof *board));
  if (!board) fail(EXIT_SYSTEM_ERROR, "out of memory");
  board->line = line;
  board->length = length;
  memcpy(board->key, key, length * sizeof *key);

  const seen_board *const *const node = tsearch(board, &seen->tree, compare_boards);
  if (!node) fail(EXIT_SYSTEM_ERROR, "out of memory");
  if (*node != board) {
    free(board);
    return *node;
  }
  if ((seen->bytes += bytes + NODE_BYTES) > MOST_BYTES)
    fail(EXIT_BAD_INPUT,
         "line %ld: --distinct has used its 1 GiB; for a longer file, use sort and uniq -d", line);
  return NULL;
}

// ---- Verdicts ----

// Prints "line 12: " without printf, which would take a tenth of the time of checking a solution.
static void print_line_number(long line) {
  char text[32], *at = text + sizeof text;
  *--at = ' ';
  *--at = ':';
  for (; line; line /= 10) *--at = (char)('0' + line % 10);
  at -= strlen("line ");
  memcpy(at, "line ", strlen("line ")); // NOLINT(bugprone-not-null-terminated-result)
  fwrite(at, 1, (size_t)(text + sizeof text - at), stdout);
}

// False for a conflict.
static bool print_verdict(const board_reader *reader, const position *position) {
  char conflicts[CONFLICTS_SIZE];
  const bool in_conflict = describe_conflicts(position, conflicts);
  const int queens = position_queens(position);
  print_line_number(reader->line);
  if (in_conflict)
    printf("conflict: %s", conflicts);
  else if (queens == position->n)
    fputs("solution", stdout);
  else if (reader->size_is_unknown)
    printf("partial: %d queen%s", queens, queens == 1 ? "" : "s");
  else
    printf("partial: %d of %d queens", queens, position->n);
  return !in_conflict;
}

static exit_status run(const arguments *arguments) {
  const bool distinct = option_text(arguments, &distinct_option);
  static board_file file;
  open_board_file(&file, arguments, arguments->operand_count ? *arguments->operands : "-", 0);
  seen_boards seen = {0};
  exit_status status = EXIT_DONE;
  for (position position; !ferror(stdout) && next_position(&file, &position); putchar('\n')) {
    const seen_board *const earlier =
        distinct ? find_or_add(&seen, &position, file.reader.line) : NULL;
    if (!print_verdict(&file.reader, &position) || earlier) status = EXIT_CHECK_FAILED;
    if (earlier) printf("; a repeat of line %ld", earlier->line);
  }
  forget_boards(&seen);
  if (!file.reader.size) note("%s: there are no boards to check", file.name);
  return status;
}

const command check_command = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "Say whether each board in a file is a solution, partial, or in conflict",
    .options = (const option *const[]){&base_option, &queen_option, &blocked_option,
                                       &distinct_option, NULL},
    .most_operands = 1,
    .run = run,
};
