// The board reader: what it reads, and what it refuses. tests/cli/boards.bats has whole files.
#include "support/support.h"

#include "formats/reader.h"
#include "formats/writer.h"

#include <stdio.h>
#include <string.h>

static void print_squares(FILE *out, int n, const uint32_t *masks, const char *prefix) {
  for (int row = 0; row < n; row++)
    for (uint32_t mask = masks[row]; mask; mask &= mask - 1)
      fprintf(out, " %s%s", prefix, name_square(n, row, nq_lowest(mask)).text);
}

// Each board as "[size queens xblocks]", and then the error if there is one.
static const char *reading(const char *text, int n, int base) {
  static char result[4096];
  static board_reader reader;
  FILE *const in = fmemopen((char *)text, strlen(text), "r");
  FILE *const out = fmemopen(result, sizeof result, "w");
  *result = '\0';
  reader_open(&reader, in, n, base);
  for (position position; read_position(&reader, &position); fputc(']', out)) {
    fprintf(out, "[%d%s", position.n, reader.size_is_unknown ? "?" : "");
    print_squares(out, position.n, position.queens, "");
    print_squares(out, position.n, position.blocks, "x");
  }
  fputs(reader.records.source.error, out);
  fclose(out);
  fclose(in);
  return result;
}

#define READS(text, expected) assert_string_equal(reading(text, 0, BASE_UNKNOWN), expected)
#define SOLUTION "[4 b4 d3 a2 c1]"

static void empty_rows_are_told_from_rules_and_padding(void **state) {
  READS("----\n-Q--\n--x-\n----\n", "[4 b3 xc2]");
  READS("----\n....\n.Q..\n..x.\n....\n----\n", "[4 b3 xc2]");
  READS("=======\n_ _ _ _\n_ Q _ _\n_ _ X _\n_ _ _ _\n=======\n", "[4 b3 xc2]");
  READS(",,,\n,Q,,\n,,x,\n,,,\n", "[4 b3 xc2]");
  READS("\t\t\t\n\tQ\t\t\n\t\tx\t\n\t\t\t\n", "[4 b3 xc2]");
  READS("| | | | |\n+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | |x| |\n+-+-+-+-+\n| | | | |",
        "[4 b3 xc2]");
  READS("My board,,,\n,,,\n.,.,.,.\n.,Q,.,.\n.,.,x,.\n.,.,.,.\n,,,\n", "[4 b3 xc2]");
  READS("\t\n\t\n\t. . . .\n\t. Q . .\n\t. . x .\n\t. . . .\n\t\n", "[4 b3 xc2]");
  READS("0,0,0,0,\n0,1,0,0,\n0,0,x,0,\n0,0,0,0,\n", "[4 b3 xc2]");
  READS(" _ _ _ _\n|_|_|_|_|\n|_|Q|_|_|\n|_|_|x|_|\n|_|_|_|_|\n", "[4 b3 xc2]");
  READS("[\"- - - -\", \"- Q - -\", \"- - x -\", \"- - - -\"]", "[4 b3 xc2]");
  READS(",,\n,Q,\n,,\n,,\n", "line 4: the grid has more rows than columns");
  READS("---\n---\n---\n", "[3]");
  READS(",,\n,,\n,,\n", "[3]");
}

static void labels_are_told_from_cells(void **state) {
  READS("1 . . .\n. . . .\n. . . .\n. 1 . .\n", "[4 a4 b1]");
  READS("0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n  0 1 2 3\n", SOLUTION);
  READS("1 2 3 4\n-------\n1: 0100\n2: 0001\n3: 1000\n4: 0010\n", SOLUTION);
  READS("0 1 0 0 4\n0 0 0 1 3\n1 0 0 0 2\n0 0 1 0 1\nA B C D\n", SOLUTION);
  READS("4 .Q..\n3 ...Q\n5 Q...\n1 ..Q.\n",
        "line 3: the row labels do not count up or down in ones");
}

static void titles_are_skipped_but_boards_are_not(void **state) {
  static const char *const titles[] = {"N = 4",          "4x4",      "4 x 4 board",
                                       "# 1 2 3 4",      "// saved", "--- Solution 1 (of 2 ---",
                                       "Q: is b4 safe?", "```"};
  for (size_t i = 0; i < NQ_LENGTH(titles); i++) {
    char text[64];
    snprintf(text, sizeof text, "%s\n1 3 0 2\n", titles[i]);
    READS(text, SOLUTION);
  }
  READS("1 3 0 2\n1 3 O 2\n", SOLUTION "line 2: unexpected 'O'");
  READS("queens = [1, 3, 0, 2]", "line 1: unexpected 'queens'");
  READS("1 3 0 2 is the first", "line 1: unexpected 'is'");
  READS("Just words.\n", "nothing in it is a board");
  READS(" \n\n", "");
}

static void lists_show_their_base_or_ask_for_it(void **state) {
  READS("-1 -1 2 -1", "[4 c2]");
  READS("[null, null, 2, null]", "[4 c2]");
  READS("1\t3\t0\t2\t", SOLUTION);
  READS("2\n4\n1\n3\n", SOLUTION);
  READS("10\n-1\n-1\n-1\n-1\n-1\n-1\n-1\n-1\n-1\n-1\n11\n", "[12 k12 l1]");
  READS("1 3 2 3", "line 1: the columns could count from 0 or from 1; give --base 0 or --base 1");
  assert_string_equal(reading("1 3 2 3", 0, 0), "[4 b4 d3 c2 d1]");
  assert_string_equal(reading("1 3 2 3", 0, 1), "[4 a4 c3 b2 c1]");
  READS("2 4 0 0", "line 1: 4 rows, but a column 4; if the columns count from 1, give --base 1");
  assert_string_equal(reading("2 4 0 0", 0, 1), "[4 b4 d3]");
  READS("24613", "line 1: 5 rows, but a column 6");
  READS("1 -2 0 2", "line 1: -2 is not a column; an empty row is -1");
  READS("1,3,,2", "line 1: item 3 fits neither a row of a grid nor a list of columns");
}

static void lists_that_look_like_rows_or_labels_are_lists(void **state) {
  READS("0 0 0\n", "[3 a3 a2 a1]");
  READS("0 1 2 3\n1 3 0 2\n", "[4 a4 b3 c2 d1]" SOLUTION);
  READS("2 0 1 3\n3 1 0 2\n", "[4 c4 a3 b2 d1][4 d4 b3 a2 c1]");
  READS("2 0 1\n2 1 0\n", "[3 c3 a2 b1][3 c3 b2 a1]");
  READS("10\n01\n", "[2 a2 b1]");
}

static void squares_need_a_size_unless_they_fill_the_ranks(void **state) {
  READS("a1 b5", "[5? b5 a1]");
  READS("b4\nd3\na2\nc1\n", SOLUTION);
  READS("[\"B4\", \"D3\", \"A2\", \"C1\"]", SOLUTION);
  assert_string_equal(reading("AF32 q1 x10 ♛aa2", 32, 0), "[32 af32 x10 aa2 q1]");
  assert_string_equal(reading("a9", 8, 0), "line 1: these squares need a board of 9, not 8");
  READS("a1 b0", "line 1: item 2 is not a square such as b4");
}

static void a_file_may_hold_many_boards(void **state) {
  READS("[0]\n[0]\n", "[1 a1][1 a1]");
  READS("[[1,3,0,2],\n [1,3,0,2]]", SOLUTION SOLUTION);
  READS("[[\".Q\",\"..\"],[\"..\",\"Q.\"]]", "[2 b2][2 a1]");
  READS("[[0 1]\n [0 0]]\nNext:\n.Q\n..\n..\nQ.\n1Q/x1\n", "[2 b2][2 b2][2 a1][2 b2 xa1]");
}

static void csplib_counts_from_1(void **state) {
  READS("language ESSENCE' 1.0\nletting n = 4\nletting blocks = [[1,2],\n[4,1],\n]", "[4 xb4 xa1]");
  READS("letting blocks be [[1,2]]\n$ note\nLETTING N=4", "[4 xb4]");
  READS("letting n = 4\nletting blocks = [[0,2]]",
        "line 2: 0 is off the board, which counts from 1");
  READS("letting n = 4\nletting blocks = [[1,2],\n[5,1]]", "line 3: 5 is off a board of 4");
  READS("letting n = 4\nletting blocks = [[1,2],\n", "line 2: the file ends too soon");
  READS("letting n = 4\nletting init = [[1,2]]", "line 2: unexpected 'init'");
  READS("letting n = 4\n", "line 1: 'letting blocks' must follow");
}

static void damage_is_named_with_its_line(void **state) {
  READS(".Q..\n...Q\nQ..\n..Q.\n", "line 3: this row has 3 squares, not 4");
  READS(".Q..\n..zQ\nQ...\n..Q.\n", "line 2: unexpected '..zQ'");
  READS(".Q..\n...Q\nQ...\n", "line 1: the grid has 3 rows, but 4 columns");
  READS(".Q..\n...Q\n\nQ...\n..Q.\n", "line 3: a blank line after 2 of the grid's 4 rows");
  READS(".Q..\noops\nQ...\n..Q.\n", "line 2: unexpected 'oops' after 1 of the grid's 4 rows");
  READS("0 1\n0 0\n1 0\n", "[2 b2]line 3: the grid has more rows than columns");
  READS(".Q\n..\nQ.\n", "[2 b2]line 3: the grid has more rows than columns");
  READS("1Q2/3Q/Q2/2Q1", "line 1: rank 2 has 3 squares, not 4");
  READS("1K2/3Q/Q3/2Q1", "line 1: 'K' is not a queen");
  READS("\n[1, 3,\n0, 2", "line 2: this bracket is never closed");
  READS("(0,1) (1,3)", "line 1: unexpected '('");
  READS("[[1,2],[2,4],[3,1],[4,3]]", "line 1: pairs are not read; write squares, such as b4");
}

static const char *repeated(const char *piece, int times) {
  static char text[LONGEST_LINE + 2];
  char *at = text;
  while (times--) at = stpcpy(at, piece);
  return text;
}

static void limits_are_enforced(void **state) {
  const char *const too_large = "line 1: the board is larger than 32 x 32";
  READS(repeated(".", 33), too_large);
  READS(repeated("Q", 5000), too_large);
  READS(repeated("7 ", 33), too_large);
  READS(repeated("7\n", 33), too_large);
  READS(repeated("Q/", 32), too_large);
  READS("a33", too_large);
  READS("ag1", too_large);
  READS("letting n = 4294967304", too_large);
  READS(repeated(" ", LONGEST_LINE), "");
  READS(repeated(" ", LONGEST_LINE + 1), "line 1: longer than 64 KiB");
}

static void what_is_written_is_read_back(void **state) {
  uint64_t random = 1;
  for (int n = 1; n <= NQ_MAX_N; n += n == 1 ? 3 : 1) {
    const nq_board solution = nearly_full_board(n, 0, &random);
    int columns[NQ_MAX_N];
    for (int row = 0; row < n; row++) columns[row] = nq_lowest(solution.allowed[row]);
    char expected[256], text[LONGEST_SOLUTION + 1];
    FILE *const out = fmemopen(expected, sizeof expected, "w");
    fprintf(out, "[%d", n);
    print_squares(out, n, solution.allowed, "");
    fputc(']', out);
    fclose(out);
    for (const text_format *format = text_formats; format->name; format++) {
      *format->write(text, n, columns) = '\0';
      READS(text, expected);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(empty_rows_are_told_from_rules_and_padding),
      cmocka_unit_test(labels_are_told_from_cells),
      cmocka_unit_test(titles_are_skipped_but_boards_are_not),
      cmocka_unit_test(lists_show_their_base_or_ask_for_it),
      cmocka_unit_test(lists_that_look_like_rows_or_labels_are_lists),
      cmocka_unit_test(squares_need_a_size_unless_they_fill_the_ranks),
      cmocka_unit_test(a_file_may_hold_many_boards),
      cmocka_unit_test(csplib_counts_from_1),
      cmocka_unit_test(damage_is_named_with_its_line),
      cmocka_unit_test(limits_are_enforced),
      cmocka_unit_test(what_is_written_is_read_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
