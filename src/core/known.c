#include "core/known.h"

#include "core/board.h"
#include "util/bits.h"

// Q(1) to Q(27) are sequence A000170 of the OEIS (OEIS Foundation, CC BY-SA 4.0).
// Q(28) was published in 2026 by github.com/SergeyChere/colorsplit-nqueens and by
// github.com/peterallenwebb/pnqueens, which agree, and Q(29) by pnqueens alone.
enum { LAST_IN_OEIS = 27 };

static const char *const counts[] = {
    [1] = "1",
    [2] = "0",
    [3] = "0",
    [4] = "2",
    [5] = "10",
    [6] = "4",
    [7] = "40",
    [8] = "92",
    [9] = "352",
    [10] = "724",
    [11] = "2680",
    [12] = "14200",
    [13] = "73712",
    [14] = "365596",
    [15] = "2279184",
    [16] = "14772512",
    [17] = "95815104",
    [18] = "666090624",
    [19] = "4968057848",
    [20] = "39029188884",
    [21] = "314666222712",
    [22] = "2691008701644",
    [23] = "24233937684440",
    [24] = "227514171973736",
    [25] = "2207893435808352",
    [26] = "22317699616364044",
    [27] = "234907967154122528",
    [28] = "2564269152506723832",
    [29] = "28898919943828158328",
};

bool nq_known_count(const nq_board *board, nq_known *known) {
  if (!nq_board_is_empty(board) || (size_t)board->n >= NQ_LENGTH(counts)) return false;
  known->source = board->n <= LAST_IN_OEIS ? "OEIS A000170" : "self-published";
  return nq_parse_decimal(counts[board->n], &known->count);
}

// Sequences A032522 and A033148 of the OEIS (OEIS Foundation, CC BY-SA 4.0).
nq_fixed nq_known_turns(int n) {
  static const nq_fixed known[NQ_MAX_N + 1] = {
      [1] = {1, 1},
      [2] = {0, 0},
      [3] = {0, 0},
      [4] = {2, 2},
      [5] = {2, 2},
      [6] = {4, 0},
      [7] = {8, 0},
      [8] = {4, 0},
      [9] = {16, 0},
      [10] = {12, 0},
      [11] = {48, 0},
      [12] = {80, 8},
      [13] = {136, 8},
      [14] = {420, 0},
      [15] = {1240, 0},
      [16] = {3000, 64},
      [17] = {8152, 128},
      [18] = {18104, 0},
      [19] = {44184, 0},
      [20] = {144620, 480},
      [21] = {375664, 704},
      [22] = {1250692, 0},
      [23] = {3581240, 0},
      [24] = {11675080, 3328},
      [25] = {34132592, 3264},
      [26] = {115718268, 0},
      [27] = {320403024, 0},
      [28] = {1250901440, 32896},
      [29] = {3600075088, 43776},
      [30] = {14589438024, 0},
      [31] = {43266334696, 0},
      [32] = {181254386312, 406784},
  };
  return known[n];
}
