// Two properties of seeded files of several boards, in every spelling and from N=4 to 32.
#include "support/support.h"

#include "formats/reader.h"
#include "formats/solution_writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { BOARDS = 3, FILE_SIZE = 1 << 16 };

// ---- Spellings ----

typedef enum { CELLS, COLUMNS, COLUMNS_FROM_1, SQUARES, PAIRS, PAIRS_FROM_1, FEN } item_kind;
enum { PARTIAL = 1, BLOCKS = 2, LABELS = 4, DIGITS_ONLY = 8, SIZED = 16 }; // what a board may have

// The text around a board, around and between its rows or entries, and between a row's cells.
typedef struct {
  item_kind kind;
  int features;
  const char *head, *open, *close, *between, *tail, *joint, *empty, *queen;
} spelling;

static const spelling spellings[] = {
    {CELLS, PARTIAL | BLOCKS, "", "", "", "\n", "\n\n", "", ".", "Q"},
    {CELLS, PARTIAL | BLOCKS, "Board\n", "", "", "\n", "\n", " ", ".", "♛"},
    {CELLS, PARTIAL, "", "", "", "\n", "\n\n", " ", "0", "1"},
    {CELLS, 0, "", "", "", "\n", "\n", "", "0", "1"},
    {CELLS, PARTIAL, "", "", "", "\n", "\n\n", " ", "-", "Q"},
    {CELLS, PARTIAL, "", "|", "|", "\n", "\n\n", "|", "_", "q"},
    {CELLS, PARTIAL | BLOCKS, "", "", "", "\r\n", "\r\n\r\n", ",", "", "Q"},
    {CELLS, 0, "", "", "", "\n", "\n\n", "\t", "", "1"},
    {CELLS, 0, "", "", "", "\n", "\n\n", "|", " ", "Q"},
    {CELLS, PARTIAL, "+--+\n", "| ", " |", "\n+--+\n", "\n+--+\n\n", " | ", " ", "Q"},
    {CELLS, PARTIAL | LABELS, "", "", "", "\n", "\n\n", " ", ".", "Q"},
    {CELLS, LABELS, "", "", "", "\n", "\n\n", ";", "0", "1"},
    {CELLS, 0, "", "", "", " ", "\n", " ", "0", "1"},
    {CELLS, PARTIAL | BLOCKS, "[", "\"", "\"", ",", "]\n", "", ".", "Q"},
    {CELLS, PARTIAL, "array([", "[", "]", ",\n ", "])\n", ", ", "0.", "1."},
    {CELLS, PARTIAL, "[", "[", "]", "\n ", "]\n", " ", "'.'", "'Q'"},
    {COLUMNS, PARTIAL, "", "", "", " ", "\n", "", "-1", ""},
    {COLUMNS, PARTIAL, "[", "", "", ",", "]\n", "", "null", ""},
    {COLUMNS, SIZED, "", "", "", "\n", "\n\n", "", "", ""},
    {COLUMNS, 0, "", "", ",0", ";", "\n", "", "", ""},
    {COLUMNS, DIGITS_ONLY, "", "", "", "", "\n", "", "", ""},
    {COLUMNS_FROM_1, DIGITS_ONLY, "", "", "", "", "\n", "", "", ""},
    {COLUMNS_FROM_1, 0, "(", "", "", ", ", ")\n", "", "", ""},
    {COLUMNS_FROM_1, 0, "Solution 3: ", "", "", " ", "\n", "", "", ""},
    {COLUMNS_FROM_1, 0, "q = [", "", "", ", ", "];\n-----\n", "", "", ""},
    {SQUARES, 0, "", "", "", " ", "\n", "", "", ""},
    {SQUARES, PARTIAL | SIZED, "", "Q", "", ", ", "\n", "", "", ""},
    {SQUARES, PARTIAL | SIZED, "", "", "", "\n", "\n\n=====\n\n", "", "", ""},
    {SQUARES, 0, "[", "\"", "\"", ", ", "]\n", "", "", ""},
    {PAIRS, PARTIAL | SIZED, "[", "(", ")", ", ", "]\n", ", ", "", ""},
    {PAIRS, SIZED, "", "", "", "\n", "\n\n", " ", "", ""},
    {PAIRS, 0, "{", "", "", ", ", "}\n", ": ", "", ""},
    {PAIRS_FROM_1, 0, "Solving...\n", "queen(", ")", " ", "\n", ",", "", ""},
    {PAIRS_FROM_1, SIZED, "", "queen(", ").", "\n", "\n\n", ",", "", ""},
    {PAIRS, PARTIAL, "letting n = N\nletting init = [", "[", "]", ",\n", "]\n", ",", "", ""},
    {FEN, PARTIAL | BLOCKS, "", "", "", "/", "\n", "", "", ""},
    {FEN, PARTIAL | BLOCKS, "", "", "", "/", " w - - 0 1\n", "", "", ""},
};

// A solution; or a few of its queens, with the first among them, and a few blocks.
static position random_position(int n, int features, uint64_t *random) {
  const nq_board solution = nearly_full_board(n, 0, random);
  position made = {.n = n};
  for (int row = 0; row < n; row++) {
    const bool stays = !(features & PARTIAL) || row < 2 || nq_random_below(random, 2);
    if (stays) made.queens[row] = solution.allowed[row];
    if (features & BLOCKS && nq_random_below(random, 2))
      made.blocks[row] = 1U << nq_random_below(random, (uint64_t)n) & ~made.queens[row];
  }
  return made;
}

static void write_row(FILE *out, const spelling *how, const position *board, int row) {
  if (how->features & LABELS) fprintf(out, "%d%s", board->n - row, how->joint);
  int empty = 0;
  for (int column = 0; column < board->n; column++) {
    const char mark = mark_of(board, row, column);
    if (how->kind == CELLS)
      fprintf(out, "%s%s", column ? how->joint : "",
              mark == 'Q'   ? how->queen
              : mark == 'x' ? "x"
                            : how->empty);
    else if (mark != '.')
      fprintf(out, "%.0d%c", empty, mark);
    empty = mark == '.' ? empty + 1 : 0;
  }
  if (how->kind == FEN) fprintf(out, "%.0d", empty);
}

static void write_board(FILE *out, const spelling *how, const position *board) {
  const int n = board->n, base = how->kind == COLUMNS_FROM_1 || how->kind == PAIRS_FROM_1;
  for (const char *at = how->head; *at; at++)
    fprintf(out, *at == 'N' ? "%d" : "%c", *at == 'N' ? n : *at);
  for (int column = 1; how->features & LABELS && column <= n; column++)
    fprintf(out, "%s%d%s", how->joint, column, column == n ? "\n" : "");
  for (int row = 0; row < n; row++) {
    const int column = board->queens[row] ? nq_lowest(board->queens[row]) : -1;
    if (column < 0 && how->kind >= SQUARES && how->kind != FEN) continue;
    fprintf(out, "%s%s", row ? how->between : "", how->open);
    if (how->kind == CELLS || how->kind == FEN)
      write_row(out, how, board, row);
    else if (column < 0)
      fputs(how->empty, out);
    else if (how->kind == SQUARES)
      fputs(name_square(n, row, column).text, out);
    else if (how->kind < SQUARES)
      fprintf(out, "%d", column + base);
    else
      fprintf(out, "%d%s%d", row + base, how->joint, column + base);
    fputs(how->close, out);
  }
  fputs(how->tail, out);
}

// ---- Files ----

typedef struct {
  char text[FILE_SIZE];
  int n; // as given on the command line, or 0
  position boards[BOARDS];
} sample;

// False if the spelling has no board of that size.
static bool make_sample(sample *file, const spelling *how, int n, uint64_t *random) {
  if (how->features & DIGITS_ONLY && n + (how->kind == COLUMNS_FROM_1) > 10) return false;
  FILE *const out = fmemopen(file->text, sizeof file->text, "w");
  file->n = how->features & SIZED ? n : 0;
  for (int i = 0; i < BOARDS; i++) {
    file->boards[i] = random_position(n, how->features, random);
    write_board(out, how, &file->boards[i]);
  }
  fclose(out);
  return true;
}

// The number of counts that --each prints, or -1 if it fails. The first boards are kept.
static int read_each(const char *text, int n, position boards[BOARDS]) {
  static board_reader reader;
  memset(&reader, 0, sizeof reader);
  reader.n = n;
  reader.base = BASE_UNKNOWN;
  reader.file.source.file = -1;
  reader.file.source.end = strchr(reader.file.source.at = text, '\0');
  int count = 0;
  bool fits = true;
  for (position board; read_position(&reader, &board); count++) {
    fits &= !reader.size_is_unknown && (!n || board.n == n);
    if (count < BOARDS) boards[count] = board;
  }
  return !fits || *reader.file.source.error ? -1 : count;
}

static void what_is_written_reads_back(void **state) {
  static sample file;
  uint64_t random = 1;
  for (int n = 4; n <= NQ_MAX_N; n++)
    for (const spelling *how = spellings; how < spellings + NQ_LENGTH(spellings); how++) {
      position read[BOARDS];
      if (!make_sample(&file, how, n, &random)) continue;
      if (read_each(file.text, file.n, read) != BOARDS ||
          memcmp(read, file.boards, sizeof read) != 0)
        fail_msg("this does not read back:\n%s", file.text);
    }
}

static void what_list_writes_reads_back(void **state) {
  uint64_t random = 2;
  for (int n = 1; n <= NQ_MAX_N; n += n == 1 ? 3 : 1) {
    const position solution = random_position(n, 0, &random);
    int columns[NQ_MAX_N];
    for (int row = 0; row < n; row++) columns[row] = nq_lowest(solution.queens[row]);
    for (const text_format *format = text_formats; format->name; format++) {
      char text[LONGEST_SOLUTION + 1];
      position read[BOARDS];
      *format->write(text, n, columns) = '\0';
      assert_int_equal(read_each(text, 0, read), 1);
      assert_memory_equal(read, &solution, sizeof solution);
    }
  }
}

// ---- One changed character ----

// Replaces, inserts or removes a character. False if that touches a line break or makes a comment.
static bool change(const char *text, char *changed, uint64_t *random) {
  static const char marks[] = "0123456789 \t,;|:=[](){}\"'.-_+*~/#$%?!QqxXabcdehlnOsz";
  const int at = (int)nq_random_below(random, strlen(text)), kind = (int)nq_random_below(random, 3);
  const char *const mark = marks + nq_random_below(random, sizeof marks - 1);
  if (kind && is_one_of(text[at], "\r\n")) return false;
  sprintf(changed, "%.*s%.*s%s", at, text, kind != 2, mark, text + at + !!kind);
  const char *line = changed + at;
  while (line > changed && line[-1] != '\n') line--;
  line += strspn(line, " \t\"");
  return !(at && text[at - 1] == '\r') && !is_one_of(*line, "#$%") && strncmp(line, "//", 2) != 0;
}

// NQUEENS_CHANGES sets the number for each spelling at N=4, for a longer search.
static void one_changed_character_never_changes_the_number_of_counts(void **state) {
  static sample file;
  static char changed[FILE_SIZE];
  const char *const effort = getenv("NQUEENS_CHANGES");
  const int changes = effort ? (int)strtol(effort, NULL, 10) : 600;
  uint64_t random = 3;
  for (const spelling *how = spellings; how < spellings + NQ_LENGTH(spellings); how++)
    for (int n = 4; n <= NQ_MAX_N; n++)
      for (int i = 0, tries = 16 * changes / (n * n); i < tries; i++) {
        position read[BOARDS];
        if (i % 100 == 0 && !make_sample(&file, how, n, &random)) break;
        if (!change(file.text, changed, &random)) continue;
        const int counts = read_each(changed, file.n, read);
        if (counts >= 0 && counts != BOARDS) fail_msg("%d counts for:\n%s", counts, changed);
      }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_written_reads_back),
      cmocka_unit_test(what_list_writes_reads_back),
      cmocka_unit_test(one_changed_character_never_changes_the_number_of_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
