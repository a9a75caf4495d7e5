// The board reader: what it reads, and what it refuses. tests/cli/boards.bats has whole files.
#include "support/support.h"

#include "formats/reader.h"

#include <stdio.h>
#include <string.h>

static void print_squares(FILE *out, int n, const uint32_t *masks, const char *prefix) {
  for (int row = 0; row < n; row++)
    for (uint32_t mask = masks[row]; mask; mask &= mask - 1)
      fprintf(out, " %s%s", prefix, name_square(n, row, nq_lowest(mask)).text);
}

// Each board as "[size queens xblocks]", and then the error, or else how many lines were skipped.
static const char *reading_with(const char *text, int n, int base, named_marks marks) {
  static char result[4096];
  static board_reader reader;
  FILE *const out = fmemopen(result, sizeof result, "w");
  *result = '\0';
  reader = (board_reader){
      .n = n,
      .base = base,
      .file = {.marks = marks, .source = {.file = -1, .at = text, .end = strchr(text, 0)}}};
  for (position position; read_position(&reader, &position); fputc(']', out)) {
    fprintf(out, "[%d%s", position.n, reader.size_is_unknown ? "?" : "");
    print_squares(out, position.n, position.queens, "");
    print_squares(out, position.n, position.blocks, "x");
  }
  fputs(reader.file.source.error, out);
  if (reader.titles && !*reader.file.source.error) fprintf(out, " skipped %ld", reader.titles);
  fclose(out);
  return result;
}

static const char *reading(const char *text, int n, int base) {
  return reading_with(text, n, base, (named_marks){0});
}

#define READS(text, expected) assert_string_equal(reading(text, 0, BASE_UNKNOWN), expected)
#define READS_MARK(queen, text, expected)                                                          \
  assert_string_equal(reading_with(text, 0, BASE_UNKNOWN, (named_marks){queen, NULL}), expected)
#define READS_MARKS(queen, blocked, text, expected)                                                \
  assert_string_equal(reading_with(text, 0, BASE_UNKNOWN, (named_marks){queen, blocked}), expected)
#define OTHER_MARKS "; for a grid in other marks, give --queen MARK or --blocked MARK"
#define COMMENT "; if the line is no board, begin it with #"
#define SET_APART ": this may be part of the list beside it; set it apart with a blank line"
#define OR_NUMBER                                                                                  \
  " may be columns or just a number; put spaces between columns, or begin the line with #"
#define OR_SIZE                                                                                    \
  ": this may be the size or the first column; begin a size with #, or write the columns on one "  \
  "line"
#define OR_TWO                                                                                     \
  ": this comment may be inside a list or between two; remove it, or put a line of ===== in its "  \
  "place"
#define OR_ANOTHER                                                                                 \
  ": this may go on with the list above or begin another; remove the blank line, or put a line "   \
  "of ===== in its place"
#define EMPTY_ROW "; among columns, an empty row is -1"
#define SOLUTION "[4 b4 d3 a2 c1]"

static void empty_rows_are_told_from_rules_and_padding(void **state) {
  READS("----\n-Q--\n--x-\n----\n", "[4 b3 xc2]");
  READS("----\n....\n.Q..\n..x.\n....\n----\n", "[4 b3 xc2]");
  READS("=======\n_ _ _ _\n_ Q _ _\n_ _ X _\n_ _ _ _\n=======\n", "[4 b3 xc2]");
  READS(",,,\n,Q,,\n,,x,\n,,,\n", "[4 b3 xc2]");
  READS("\t\t\t\n\tQ\t\t\n\t\tx\t\n\t\t\t\n", "[4 b3 xc2]");
  READS("| | | | |\n+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | |x| |\n+-+-+-+-+\n| | | | |",
        "[4 b3 xc2]");
  READS("My board,,,\n,,,\n.,.,.,.\n.,Q,.,.\n.,.,x,.\n.,.,.,.\n,,,\n", "[4 b3 xc2] skipped 1");
  READS("\t\n\t\n\t. . . .\n\t. Q . .\n\t. . x .\n\t. . . .\n\t\n", "[4 b3 xc2]");
  READS("0,0,0,0,\n0,1,0,0,\n0,0,x,0,\n0,0,0,0,\n", "[4 b3 xc2]");
  READS(" _ _ _ _\n|_|_|_|_|\n|_|Q|_|_|\n|_|_|x|_|\n|_|_|_|_|\n", "[4 b3 xc2]");
  READS("[\"- - - -\", \"- Q - -\", \"- - x -\", \"- - - -\"]", "[4 b3 xc2]");
  READS(",,\n,Q,\n,,\n,,\n", "line 4: the grid has more rows than columns");
  READS(",1,,\n1,,,\n,,1,\n,,0,1\n", "line 4: this row has 2 squares, not 4");
  READS("---\n---\n---\n", "[3]");
  READS(",,\n,,\n,,\n", "[3]");
  READS("0,1\n1,3\n2,0\n3,2\n\n,\n,\n,\n", SOLUTION);
  READS("1,3,0,2\n,,,\n,,,\n,,,\n,,,\n", SOLUTION
        "line 2: these lines may be padding or an empty grid; set a grid apart with a blank line");
  READS("| | | | |\n| | | | |\n| | | | |\n| | | | |\n1 3 0 2\n", "[4]" SOLUTION);
  READS(",,,\n,,\n,,,\n,,,\n", "line 1: these lines may be a damaged empty grid");
  READS(",,\n,,\n,,\n,,\n", "line 1: these lines may be a damaged empty grid");
  READS(",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n", SOLUTION);
  READS(",,,\n,,,\n,,,\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n", SOLUTION);
}

static void labels_are_told_from_cells(void **state) {
  READS("1000\n00x0\n0000\n0000\n", "[4 a4 xc3]");
  READS("1000\n000\n0000\n0000\n", "line 2: this row has 3 squares, not 4");
  READS("Answer: 10\nq(0,1) q(1,3) q(2,0) q(3,2)\n", SOLUTION " skipped 1");
  READS("1 . . .\n. . . .\n. . . .\n. 1 . .\n", "[4 a4 b1]");
  READS("0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n  0 1 2 3\n", SOLUTION);
  READS("1 2 3 4\n-------\n1: 0100\n2: 0001\n3: 1000\n4: 0010\n", SOLUTION);
  READS("0 1 0 0 4\n0 0 0 1 3\n1 0 0 0 2\n0 0 1 0 1\nA B C D\n", SOLUTION);
  READS("4 .Q..\n3 ...Q\n5 Q...\n1 ..Q.\n",
        "line 3: the row labels do not count up or down in ones");
}

static void titles_are_skipped_and_counted(void **state) {
  static const char *const titles[] = {"N = 4",
                                       "4x4",
                                       "4 x 4",
                                       "4 x 4 board",
                                       "--- Solution 1 (of 2 ---",
                                       "Exported 2024-01-05 12:30:00",
                                       "Total: 14,200",
                                       "14,200 solutions",
                                       "Total: 2,279,184",
                                       "n=10",
                                       "10x10",
                                       "3x3",
                                       "Board3",
                                       "Time: 12:30",
                                       "Answer: 123",
                                       "Solutions for N=12: 73712",
                                       "[INFO] solving",
                                       "1:",
                                       "Nauck (1850)",
                                       "Total: 73712",
                                       "Total: 9000",
                                       "Seed: 98765",
                                       "Date: 12/05/2024",
                                       "Time: 0.01 s",
                                       "No. 1",
                                       "92 solution(s)",
                                       "Решение 1",
                                       "Q = queen, x = blocked",
                                       "Solution 1:",
                                       "Solution(1)",
                                       "Solution [1]",
                                       "None",
                                       "4",
                                       "92"};
  for (size_t i = 0; i < NQ_LENGTH(titles); i++) {
    char text[128];
    snprintf(text, sizeof text, "%s\n1 3 0 2\n%s\n", titles[i], titles[i]);
    READS(text, SOLUTION " skipped 2");
  }
  READS("# 1 2 3 4\n// saved\n% nodes=3\n```\n1 3 0 2\n```\n*****\n", SOLUTION);
  READS("Just words.\n", "line 1: nothing in it is a board");
  READS(" \n\n", "");
}

static void what_may_be_a_damaged_board_is_refused(void **state) {
  READS("1 3 0 2\n1 3 O 2\n", SOLUTION "line 2: unexpected 'O'" COMMENT);
  READS("1 3 0 2\nO 1 2 3\n", SOLUTION "line 2: unexpected 'O'" COMMENT);
  READS("1 3 0 2\n1 3 oops 2\n", SOLUTION "line 2: unexpected 'oops'" COMMENT);
  READS("1 3 0 2 is the first", "line 1: unexpected 'is'" COMMENT);
  READS("Solution 1: 2 4 l 3", "line 1: unexpected 'l'" COMMENT);
  READS("b4\nd5.\n", "line 2" SET_APART);
  READS("dS\nb4\n", "line 1" SET_APART);
  READS("24l3\n3142\n", "line 1: unexpected '24l3'" COMMENT);
  READS("74138x62950", "line 1: unexpected '74138x62950'" COMMENT);
  READS("b: d5", "line 1: unexpected 'b'" COMMENT);
  READS("Queens: b4 Blocks: c3", "line 1: unexpected 'Queens'" COMMENT);
  READS("1 3 0 2\n- * - -\n", SOLUTION "line 2: unexpected '*'" OTHER_MARKS);
  READS("1 3 0 2\n#Q##\n", SOLUTION "line 2: unexpected '#Q##'" OTHER_MARKS);
  READS("1 3 0 2\n⬜👑⬜⬜\n", SOLUTION "line 2: unexpected '⬜👑⬜⬜'" OTHER_MARKS);
  READS("[.][Q][.][.]", "line 1: this is one value, not a board");
}

static void labels_and_wrappers_are_dropped(void **state) {
  static const char *const boards[] = {
      "q = [2, 4, 1, 3];",
      "1: 1 3 0 2",
      "1. 1 3 0 2",
      "12) 1 3 0 2",
      "[1] 2 4 1 3",
      "Solution 3: 2 4 1 3",
      "Solution #3: b4 d3 a2 c1",
      "s1 = (1, 3, 0, 2)",
      "q1 = b4 d3 a2 c1",
      "1. 2.0 4.0 1.0 3.0",
      "Solution 3 [1, 3, 0, 2]",
      "FEN: 1Q2/3Q/Q3/2Q1 w - - 0 1",
      "N = 4, solution = [1, 3, 0, 2]",
      "Out[3]: array([1, 3, 0, 2], dtype=int8)",
      "List(1, 3, 0, 2)",
      "No. 1 => 1 3 0 2",
      "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
      "c(2, 4, 1, 3)",
      "int q[4] = {1, 3, 0, 2};",
      "q = array1d(1..4, [2, 4, 1, 3]);",
      "{\"solution\": [1, 3, 0, 2]}",
      "{\n\"rows\": [\".Q..\", \"...Q\", \"Q...\", \"..Q.\"]\n}",
      "q = array2d(1..4, 1..4, [0,1,0,0, 0,0,0,1, 1,0,0,0, 0,0,1,0]);",
      "q = [| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];",
      "[[False True False False]\n[0 0 0 1]\n[1 0 0 0]\n[0 0 1 0]]",
      "Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q ."};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) READS(boards[i], SOLUTION);
  READS("Solution 1: 2 4 1 3\nSolution 2: 4 4 1 3\nSolution 3: 1 2 0",
        SOLUTION "[4 d4 d3 a2 c1][3 b3 c2 a1]");
  READS("q = [1,2,3,4];", "[4 a4 b3 c2 d1]");
  READS("{\"n\": 4, \"solution\": [1, 3, 0, 2]}", SOLUTION);
}

static void no_verdict_comes_before_the_damage_that_explains_it(void **state) {
  READS("0 1 0 0\n0 0 O 1\n1 0 0 0\n0 0 1 0\n", "line 2: unexpected 'O'" OTHER_MARKS);
  READS("0 1 0 0\n0 0 1\n1 0 0 0\n0 0 1 0\n", "line 2: this row has 3 squares, not 4");
  READS("0:1 2 3\n.Q..\n...Q\nQ...\n..Q.\n",
        "line 1: this may be part of the grid; set it apart with a blank line");
  READS("----\n---\n----\n----\n", "line 1: these lines may be a damaged empty grid");
  READS(",Q,,\n,,\n,,,\nQ,,,\n", "line 2: this row has 3 squares, not 4");
}

static void a_line_against_a_downward_list_is_refused_only_if_one_slip_explains_it(void **state) {
  READS("rows\n1\n3\n0\n2\nOK\n", SOLUTION " skipped 2");
  READS("4\n\n1\n3\n0\n2\n", SOLUTION " skipped 1");
  READS("1: b4\n2: d3\n3: a2\n4: c1\n", SOLUTION);
  READS("4x4\n0 1\n1 3\n2 0\n3 2\n", SOLUTION " skipped 1");
  assert_string_equal(reading("8\nb4\nd5\nTotal: 2\n", 8, 0), "[8 d5 b4] skipped 2");
  assert_string_equal(reading("b4\nd5\n8\n", 8, 0), "line 3" SET_APART);
  assert_string_equal(reading("0 1\n 3\n2 0\n", 4, 0), "line 2" SET_APART);
  READS("b4\nd3\na2\nc1\nc4\na3\nd2\nb1\n",
        "line 1: these may be several boards; part them with blank lines");
}

static void what_other_programs_print_is_read_or_refused(void **state) {
  READS("[\"1 3 0 2\", \"b4,d3,a2,c1\", \"1,3,0,2\"]", SOLUTION SOLUTION SOLUTION);
  READS("[['.' 'Q' '.' '.']\n ['.' '.' '.' 'Q']\n ['Q' '.' '.' '.']\n ['.' '.' 'Q' '.']]",
        SOLUTION);
  READS("|4|0|1|0|0|4|\n|3|0|0|0|1|3|\n|2|1|0|0|0|2|\n|1|0|0|1|0|1|\n", SOLUTION);
  READS("1302\n1300\nNodes: 2057\n", SOLUTION "[4 b4 d3 a2 a1] skipped 1");
  READS("Solution: 2/2\n2413\nTime : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)",
        SOLUTION " skipped 2");
  READS("2413\n1 NA NA NA\n", SOLUTION "line 2: unexpected 'NA'" COMMENT);
  READS("{\"q\": [1,3,0,2], \"not\": \"d3\"}", SOLUTION "line 1: unexpected 'not'" COMMENT);
  READS("{\"size\": [4,4], \"q\": [1,3,0,2]}",
        "line 1: this lone pair may be a size, or part of another list");
  READS("1,3,0,2\n1,,,\n2,0,3,1\n", SOLUTION "line 2: the grid has 1 row, but 4 columns");
}

static void a_lone_size_or_total_is_no_board(void **state) {
  READS("4\n.Q..\n...Q\nQ...\n..Q.\n1\n", SOLUTION " skipped 2");
  READS("10\n1 3 0 2\n10\n", SOLUTION " skipped 2");
  READS("0 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1\n73712\n", "[12 a12] skipped 1");
  READS("2413\n2413\n2\n", SOLUTION SOLUTION " skipped 1");
  READS("1 3 0 2\n2413\n", SOLUTION SOLUTION);
  READS("0\n1 3 0 2\n", "[1 a1]" SOLUTION);
  READS("8\n", "line 1: 1 row, but a column 8");
}

// Each refusal is followed by what its message says to type, for each reading.
static void a_file_with_two_readings_is_refused(void **state) {
  READS("4\n1\n-1\n-1\n-1\n", "line 1" OR_SIZE);
  READS("4\n2\n4\n1\n3\n", "line 1" OR_SIZE);
  READS("# 4\n1\n-1\n-1\n-1\n", "[4 b4]");
  READS("4 1 -1 -1 -1\n", "[5 e5 b4]");
  assert_string_equal(reading("4\n1\n-1\n-1\n-1\n", 5, BASE_UNKNOWN), "[5 e5 b4]");

  READS("Year: 2031\n1 3 0 2\n", "line 1: 2031" OR_NUMBER);
  READS("Run 1: 2031\n", "line 1: 2031" OR_NUMBER);
  READS("1 3 0 2\n120\n", SOLUTION "line 2: 120" OR_NUMBER);
  READS("0 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1\n14200\n", "[12 a12]line 2: 14200" OR_NUMBER);
  READS("Board: 1 3 0 2\n# Year: 2031\n", SOLUTION);
  assert_string_equal(reading("Year: 2031\n0 -1 -1 -1 -1\n", 5, BASE_UNKNOWN), "[5 a5] skipped 1");

  READS("0\n-1\n-1\n# next\n1\n-1\n-1\n", "line 4" OR_TWO);
  READS("b4\n# next\nd3\n", "line 2" OR_TWO);
  READS("0\n-1\n-1\n=====\n1\n-1\n-1\n", "[3 a3][3 b3]");
  READS("# first\n1\n3\n0\n2\n\n# second\n1\n3\n0\n2\n# end\n", SOLUTION SOLUTION);
  assert_string_equal(reading("1\n3\n# half\n0\n2\n", 4, BASE_UNKNOWN), SOLUTION);

  READS("a1\nb3\n\nh8\nc5\n", "line 4" OR_ANOTHER);
  assert_string_equal(reading("0 1\n1 3\n\n2 0\n3 2\n", 4, 0), "line 4" OR_ANOTHER);
  assert_string_equal(reading("a1\nb3\n=====\nh8\nc5\n", 8, 0), "[8 b3 a1][8 h8 c5]");
  READS("b4\nd3\na2\nc1\n\nb4\nd3\na2\nc1\n", SOLUTION SOLUTION);

  READS("1 3 - -\n", "line 1: unexpected '-'" EMPTY_ROW);
  READS("2 4 _ _\n", "line 1: unexpected '_'" EMPTY_ROW);
  READS("1 3 . .\n2 0 . .\n", "line 1: unexpected '.'" EMPTY_ROW);
}

static void a_size_above_columns_is_never_taken_for_one(void **state) {
  uint64_t random = 1;
  for (int trial = 0; trial < 200; trial++) {
    const int n = 4 + trial % 12;
    const nq_board solution = nearly_full_board(n, 0, &random);
    char text[128], *end = text + sprintf(text, "%d\n", n);
    for (int row = 0; row < n; row++)
      end +=
          sprintf(end, "%d\n", nq_random_below(&random, 3) ? -1 : nq_lowest(solution.allowed[row]));
    READS(text, "line 1" OR_SIZE);
  }
}

static void decimals_and_trailing_separators_change_nothing(void **state) {
  READS("[1. 3. 0. 2.]", SOLUTION);
  READS("1. 3. 0. 2.", SOLUTION);
  READS("1.000e+00\n3.000e+00\n0.000e+00\n2.000e+00\n", SOLUTION);
  READS("1E+00,3E+00,0E-01,2E+00", SOLUTION);
  READS("1,0;3,0;0,0;2,0", SOLUTION);
  READS("1,\t3,\t0,\t2", SOLUTION);
  READS("2.0,4.0,1.0,3.0,,", SOLUTION);
  READS(",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,\n", SOLUTION);
  READS("b4,\nd3,\na2,\nc1,\n", SOLUTION);
  READS("1.5 3 0 2", "line 1: unexpected '1.5'" COMMENT);
}

static void queens_may_be_pairs(void **state) {
  static const char *const boards[] = {"[(0, 1), (1, 3), (2, 0), (3, 2)]",
                                       "[[1,2],[2,4],[3,1],[4,3]]",
                                       "(0,1) (1,3) (2,0) (3,2)",
                                       "q(4,3). q(1,2). q(2,4). q(3,1).",
                                       "queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).",
                                       "0 1\n1 3\n2 0\n3 2",
                                       "1,2,\n2,4,\n3,1,\n4,3,",
                                       "0,1 1,3 2,0 3,2",
                                       "{0: 1, 1: 3, 2: 0, 3: 2}"};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    char text[256];
    snprintf(text, sizeof text, "%s\n\n%s\n", boards[i], boards[i]);
    READS(text, SOLUTION SOLUTION);
  }
  READS("[[(0,1),(1,3),(2,0),(3,2)], [(0,0),(1,1),(2,2),(3,3)]]", SOLUTION "[4 a4 b3 c2 d1]");
  READS("q(0,1)", "[2? b2]");
  READS("0,1 2,3", "line 1: these may be two pairs or four columns");
  READS("[(0, 1), (2, 4)]", "[5? b5 e3]");
  assert_string_equal(
      reading("[(1, 2), (3, 5)]", 8, BASE_UNKNOWN),
      "line 1: the columns could count from 0 or from 1; give --base 0 or --base 1");
  assert_string_equal(reading("[(1, 2), (3, 5)]", 8, 1), "[8 b8 e6]");
  assert_string_equal(reading("[(0, 2), (3, 5)]", 8, 1),
                      "line 1: 0 is off the board, which counts from 1");
  assert_string_equal(reading("[(0, 2), (9, 5)]", 8, 0),
                      "line 1: these queens need a board of 10, not 8");
  READS("column,row\n1,0\n3,1\n",
        "line 2: the heading puts the column first, but pairs are (row, column)");
  READS("8 2\n1 2\n3 5\n", "line 1: this may be a pair, or the size and the number of queens");
}

static void bits_on_one_line_are_no_list(void **state) {
  READS("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0\n0100000110000010\n", SOLUTION SOLUTION);
  READS("0 1 0 0 0 0 0 1 0 0 0 0 0 0 1 0",
        "line 1: these 16 bits may be a grid; write each row on a line of its own");
}

static void a_named_queen_makes_every_other_mark_empty(void **state) {
  READS_MARK("X", ". X . .\nx Q 1 -\n. . . .\no o . o\n", "[4 b4 a3]");
  READS_MARK("*", "+-------+\n|-|*|-|-|\n|-|-|-|*|\n|*|-|-|-|\n|-|-|*|-|\n+-------+\n", SOLUTION);
  READS_MARK("#", "# a comment\n.#..\n...#\n#...\n..#.\n", SOLUTION);
  READS_MARK("Q", "####\n#Q##\n####\n####\n", "[4 b3]");
  READS_MARK("👑", "  a b c d\n4 ⬜👑⬜⬛\n3 ⬛⬜⬛👑\n2 👑⬛⬜⬛\n1 ⬛⬜👑⬜\n", SOLUTION);
  READS_MARK("X", "X \x84\n⬜\ufe0f⬜\ufe0f\n", "[2 a2]");
  READS_MARK("Q", "|oQoo|\n|oooo|\n|oooo|\n|oooo|\nTime: 0.01 s\n", "[4 b4] skipped 1");
  READS_MARK("8", "0 8 0 0\n0 0 0 8\n8 0 1 0\n0 0 8 0\n", SOLUTION);
  READS_MARK("1", "x1xx\nxxx1\n1xxx\nxx1x\n1 3 0 2\n", SOLUTION SOLUTION);
}

static void a_grid_whose_x_may_be_queens_needs_an_option(void **state) {
  const char *const doubt =
      "line 1: X may or may not be a block; give --blocked X, or else --queen X";
  READS(".X..\n....\n....\n....\n", doubt);
  READS(".x..\n...x\nx...\n..x.\n", doubt);
  READS("xQxx\nxxxx\nxxxx\nxxxx\n",
        "line 1: X may or may not be a block; give --blocked X, or else --queen Q");
  READS("x...\n.x..\n..x.\n...x\n", "[4 xa4 xb3 xc2 xd1]");
  READS("[\".x..\",\"...x\",\"x...\",\"..x.\"]", "[4 xb4 xd3 xa2 xc1]");
  READS_MARKS(NULL, "X", ".X..\n....\n....\n....\n", "[4 xb4]");
  READS_MARKS(NULL, "#", "# a comment\n#...\n.Q..\n....\n..##\n", "[4 b3 xa4 xc1 xd1]");
  READS_MARKS(NULL, "*", "--*-\n**--\n----\n----\n", "[4 xc4 xa3 xb3]");
  READS_MARKS("X", "x", "oXoo\noooo\nxooo\noooo\n", "[4 b4 xa2]");
}

static void between_bars_a_blank_cell_counts(void **state) {
  READS("| . | Q | . |   |\n|   | . |   | Q |\n| Q |   | . |   |\n|   | . | Q | . |\n", SOLUTION);
  READS_MARK("Q", "|   | Q |   |###|\n|###|   |###| Q |\n| Q |###|   |###|\n|###|   | Q |   |\n",
             SOLUTION);
  READS("|Q||\n|||Q\nQ|||\n||Q|\n", SOLUTION);
  READS(" |Q| | \n | | | \n | | | \n | | | \n", "[4 b4]");
}

static void no_part_of_a_board_passes_for_a_title_or_a_board(void **state) {
  READS("4x4/9/9/9/9/9/9/9/9", "[9 xe9]");
  READS("1 3 0 2\n1 3 nan\n", SOLUTION "line 2: unexpected 'nan'" COMMENT);
  READS("2413\n[Q_1 = 1, Q_2 = 2, Q_3 = 3]",
        SOLUTION "line 2: unexpected ']'; these brackets hold no board");
  READS("[{\"row\": 0, \"col\": 1}, {\"row\": 1, \"col\": 3}]",
        "line 1: unexpected '}'; these brackets hold no board");
  READS("Q_1 = 1\nQ_2 = 2\n", "line 1: this is one value, not a board");
  READS("Queens on b4 and d5\n8/8/8/8/8/8/8/8", "line 1: unexpected 'Queens'" COMMENT);
  READS("Blocked: c3",
        "line 1: these are called blocks, but a list holds queens; give them with --block");
  READS("1: 2:\n.Q .Q\n", "line 1: unexpected ':'" COMMENT);
  READS("0\n\n2\n4\n1\n3\n", "line 1: this is one value, not a board");
  READS("Solution (: 2413", "line 1: unexpected 'Solution'" COMMENT);
  READS("Solution 1:62Q1/Q3/3Q/1Q2", "line 1: rank 4 has 64 squares, not 4");
  READS("3\n6\n2\n5\n1\n9\n0\n8\n4\n7\n102\n", "line 11" SET_APART);
  READS("_0\n10\n5\n7\n2\n4\n8\n1\n9\n6\n3\n", "[2 a1]line 2" SET_APART);
  READS("1 3\n01\n2 0\n3 2\n", "line 2" SET_APART);
  READS("0 2 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", "line 1: this row has a number that is no cell");
  READS("(0,1) (1,3) (2,O)", "line 1: unexpected 'O'" COMMENT);
  READS(". \033[1mQ\033[0m . .", "line 1: save the text without terminal colour codes");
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
  READS("1 -2 0 2", "line 1: -2 is off the board, which counts from 0");
  READS(",2,4,1,3", "line 1: item 1 is blank; an empty row is -1");
  READS("1,3,,2", "line 1: item 3 is blank; an empty row is -1");
}

static void lists_that_look_like_rows_or_labels_are_lists(void **state) {
  READS("0 0 0\n", "[3 a3 a2 a1]");
  READS("0 1 2 3\n1 3 0 2\n", "[4 a4 b3 c2 d1]" SOLUTION);
  READS("2 0 1 3\n3 1 0 2\n", "[4 c4 a3 b2 d1][4 d4 b3 a2 c1]");
  READS("2 0 1\n2 1 0\n", "[3 c3 a2 b1][3 c3 b2 a1]");
  READS("10\n01\n", "[2 a2 b1]");
  READS("[\"1.\", \".1\"]", "[2 a2 b1]");
  READS("0 1 2 3\n2 0 1 1\n", "[4 a4 b3 c2 d1][4 c4 a3 b2 b1]");
}

static void squares_need_a_size_unless_they_fill_the_ranks(void **state) {
  READS("a1 b5", "[5? b5 a1]");
  READS("b4\nd3\na2\nc1\n", SOLUTION);
  READS("[\"B4\", \"D3\", \"A2\", \"C1\"]", SOLUTION);
  assert_string_equal(reading("AF32 q1 x10 ♛aa2", 32, 0), "[32 af32 x10 aa2 q1]");
  assert_string_equal(reading("a9", 8, 0), "line 1: these queens need a board of 9, not 8");
  READS("a1 b0", "line 1: unexpected 'b0'" OTHER_MARKS);
}

static void a_file_may_hold_many_boards(void **state) {
  READS("[\"1Q2/3Q/Q3/2Q1\", \"4/4/4/4\"]", SOLUTION "[4]");
  READS("[0]\n[0]\n", "[1 a1][1 a1]");
  READS("[\"x\"]\nq = [\"Q\"]\n[\".Q\",\"..\"]\n{0: 1}", "[1 xa1][1 a1][2 b2][2? b2]");
  READS("[[1,3,0,2],\n [1,3,0,2]]", SOLUTION SOLUTION);
  READS("[[\".Q\",\"..\"],[\"..\",\"Q.\"]]", "[2 b2][2 a1]");
  READS("[[0 1]\n [0 0]]\nNext:\n.Q\n..\n..\nQ.\n1Q/x1\n",
        "[2 b2][2 b2][2 a1][2 b2 xa1] skipped 1");
}

static void csplib_counts_from_1(void **state) {
  READS("language ESSENCE' 1.0\nletting n = 4\nletting blocks = [[1,2],\n[4,1],\n]",
        "[4 xb4 xa1] skipped 1");
  READS("letting blocks be [[1,2]]\n$ note\nLETTING N=4", "[4 xb4]");
  READS("letting n = 4\nletting blocks = [[0,2]]",
        "line 1: [0,2] is off the board, which counts from 1");
  READS("letting n = 4\nletting blocks = [[1,2],\n[5,1]]",
        "line 1: [5,1] is off the board, which counts from 1");
  READS("letting n = 4\nletting blocks = [[1,2],\n", "line 1: a bracket is never closed");
  READS("letting n = 4\nletting blocks = [1,2,3]", "line 2: unexpected ','" COMMENT);
  READS("letting n = 4\nletting walls = [[1,2]]", "line 2: unexpected 'walls'" COMMENT);
  READS("letting n = 4\n", "line 1: n must come with blocks, init or diags");
}

static void csplib_completions_count_from_0(void **state) {
  READS("letting n = 4\nletting init = [[0,1], [3,2]]\nletting n = 5\nletting init = []",
        "[4 b4 c1][5]");
  READS("n = 4\nnumdiags = 2\ndiags = [[1, 1],\n [5, 0]]\n", "[4 xb4 xa3 xa2 xb1]");
  READS("n = 32;\ndiags = [[62, 1], [0, 0], [62, 0]];\n", "[32 xaf32 xa1 xaf1]");
  READS("n = 4\ndiags = [[7, 1]]", "line 1: [7,1] is off the board, which counts from 0");
  READS("n = 4\ndiags = [[1, 2]]", "line 1: [1,2] is off the board, which counts from 0");
  READS("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", "line 1: numdiags is not the number of diags");
}

static void damage_is_named_with_its_line(void **state) {
  READS(".Q..\n...Q\nQ..\n..Q.\n", "line 3: this row has 3 squares, not 4");
  READS(".Q..\n..zQ\nQ...\n..Q.\n", "line 2: unexpected '..zQ'" OTHER_MARKS);
  READS(".Q..\n...Q\nQ...\n", "line 1: the grid has 3 rows, but 4 columns");
  READS(".Q..\n...Q\n\nQ...\n..Q.\n", "line 3: a blank line comes after 2 of the grid's 4 rows");
  READS(".Q..\noops\nQ...\n..Q.\n", "line 2: a title comes after 1 of the grid's 4 rows");
  READS("0 1\n0 0\n1 0\n", "line 3: the grid has more rows than columns");
  READS(".Q\n..\nQ.\n", "line 3: the grid has more rows than columns");
  READS("1Q2/3Q/Q2/2Q1", "line 1: rank 2 has 3 squares, not 4");
  READS("4/4/4/4 4/4/4/4", "line 1: unexpected '4/4/4/4'" COMMENT);
  READS("#REF!,3,0,2", "line 1: unexpected '#REF!'" COMMENT);
  READS("rnbk/4/4/4", "line 1: 'r' is not a queen");
  READS("1K2/3Q/Q3/2Q1", "line 1: 'K' is not a queen");
  READS("\n[1, 3,\n0, 2", "line 2: a bracket is never closed");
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
  READS(repeated("[\n", 5001), "line 5001: too many lines for one board");
  static char ruled[2 * LONGEST_LINE];
  snprintf(ruled, sizeof ruled, "Q.\n..\n%s.Q\n..\n", repeated("===\n", 6000));
  READS(ruled, "[2 a2][2 b2]");
  READS(repeated(" ", LONGEST_LINE), "");
  READS(repeated(" ", LONGEST_LINE + 1), "line 1: longer than 64 KiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(empty_rows_are_told_from_rules_and_padding),
      cmocka_unit_test(labels_are_told_from_cells),
      cmocka_unit_test(titles_are_skipped_and_counted),
      cmocka_unit_test(what_may_be_a_damaged_board_is_refused),
      cmocka_unit_test(labels_and_wrappers_are_dropped),
      cmocka_unit_test(no_verdict_comes_before_the_damage_that_explains_it),
      cmocka_unit_test(a_line_against_a_downward_list_is_refused_only_if_one_slip_explains_it),
      cmocka_unit_test(what_other_programs_print_is_read_or_refused),
      cmocka_unit_test(a_lone_size_or_total_is_no_board),
      cmocka_unit_test(a_file_with_two_readings_is_refused),
      cmocka_unit_test(a_size_above_columns_is_never_taken_for_one),
      cmocka_unit_test(decimals_and_trailing_separators_change_nothing),
      cmocka_unit_test(queens_may_be_pairs),
      cmocka_unit_test(bits_on_one_line_are_no_list),
      cmocka_unit_test(a_named_queen_makes_every_other_mark_empty),
      cmocka_unit_test(a_grid_whose_x_may_be_queens_needs_an_option),
      cmocka_unit_test(between_bars_a_blank_cell_counts),
      cmocka_unit_test(no_part_of_a_board_passes_for_a_title_or_a_board),

      cmocka_unit_test(lists_show_their_base_or_ask_for_it),
      cmocka_unit_test(lists_that_look_like_rows_or_labels_are_lists),
      cmocka_unit_test(squares_need_a_size_unless_they_fill_the_ranks),
      cmocka_unit_test(a_file_may_hold_many_boards),
      cmocka_unit_test(csplib_counts_from_1),
      cmocka_unit_test(csplib_completions_count_from_0),
      cmocka_unit_test(damage_is_named_with_its_line),
      cmocka_unit_test(limits_are_enforced),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
