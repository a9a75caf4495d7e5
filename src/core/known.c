#include "core/known.h"

#include "core/bits.h"
#include "core/board.h"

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
