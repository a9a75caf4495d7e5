#include "split/sieve.h"

#include "util/bits.h"

#include <string.h>

typedef struct {
  const nq_sieve *sieve;
  uint64_t *diagonals;
  int span;          // placements in an item
  long group;        // items that make up a bundle or a block
  long least_users;  // for a diagonal to be worth sifting by
  nq_blocks *blocks; // NULL when making bundles
  nq_path path;
} sorter;

static uint64_t common_diagonals(const uint64_t *item, int span) {
  uint64_t common = item[0];
  for (int i = 1; i < span; i++) common &= item[i];
  return common;
}

// The diagonal that rules out the most moving placements, among those with enough users; or -1.
static int best_diagonal(const sorter *sort, long from, long to, uint64_t taken) {
  if (to - from < sort->least_users) return -1;
  const long sample = NQ_MIN(to - from, UINT8_MAX), step = (to - from) / sample;
  uint64_t users[8] = {0}, seen = 0; // byte i of users[b] counts the diagonal 8 * i + b
  for (long i = 0; i < sample; i++) {
    const uint64_t common =
        common_diagonals(sort->diagonals + (from + i * step) * sort->span, sort->span);
    for (int b = 0; b < 8; b++) users[b] += common >> b & 0x0101010101010101;
    seen |= common;
  }
  int best = -1;
  long best_score = 0;
  for (uint64_t rest = seen & ~taken; rest; rest &= rest - 1) {
    const int diagonal = nq_lowest(rest);
    const long count = (uint8_t)(users[diagonal % 8] >> diagonal / 8 * 8);
    // Users beyond those needed help a little, since the next step has more to choose from.
    const long score = (sample + count) * sort->sieve->length[diagonal];
    if (score > best_score && count * (to - from) >= sort->least_users * sample) {
      best = diagonal;
      best_score = score;
    }
  }
  return best;
}

// Moves the diagonal's users to the front, without a branch, and returns where they end.
static inline long gather(uint64_t *diagonals, uint32_t *row, int span, long from, long to,
                          int diagonal) {
  long front = from;
  for (long i = from; i < to; i++) {
    const uint64_t common = common_diagonals(diagonals + i * span, span);
    for (int j = 0; j < span; j++) {
      const uint64_t word = diagonals[i * span + j];
      diagonals[i * span + j] = diagonals[front * span + j];
      diagonals[front * span + j] = word;
    }
    if (row) {
      const uint32_t its_row = row[i];
      row[i] = row[front];
      row[front] = its_row;
    }
    front += (long)(common >> diagonal & 1);
  }
  return front;
}

// A constant span lets the compiler unroll the swap.
static long gather_users(const sorter *sort, long from, long to, int diagonal) {
  uint32_t *const row = sort->blocks ? sort->blocks->row : NULL;
  return sort->span == 1 ? gather(sort->diagonals, row, 1, from, to, diagonal)
                         : gather(sort->diagonals, row, NQ_BUNDLE, from, to, diagonal);
}

static void end_block(sorter *sort, long block, int length) {
  sort->path.length = (uint8_t)length;
  sort->path.shared = (uint8_t)NQ_MIN(sort->path.shared, length);
  sort->blocks->path[block] = sort->path;
  sort->path.shared = sort->path.length;
}

// Makes whole groups of items that all use the `taken` diagonals, and returns where those end. The
// few that are left over rejoin the caller's.
static long carve(sorter *sort, long from, long to, int depth, uint64_t taken) {
  while (to - from >= sort->group && !(sort->blocks && nq_watch_poll(sort->sieve->watch))) {
    const int diagonal = depth < NQ_MAX_PATH ? best_diagonal(sort, from, to, taken) : -1;
    const long users_end = diagonal < 0 ? from : gather_users(sort, from, to, diagonal);
    if (diagonal >= 0 && users_end - from >= sort->group) {
      sort->path.diagonal[depth] = (uint8_t)diagonal;
      sort->path.shared = (uint8_t)NQ_MIN(sort->path.shared, depth);
      from = carve(sort, from, users_end, depth + 1, taken | UINT64_C(1) << diagonal);
    } else {
      if (sort->blocks) end_block(sort, from / sort->group, depth);
      from += sort->group;
    }
  }
  return from;
}

void nq_sieve_into_bundles(const nq_sieve *sieve, uint64_t *diagonals, long placements) {
  sorter sort = {.sieve = sieve,
                 .diagonals = diagonals,
                 .span = 1,
                 .group = NQ_BUNDLE,
                 .least_users = NQ_BUNDLE};
  carve(&sort, 0, placements, 0, 0);
}

void nq_sieve_into_blocks(const nq_sieve *sieve, nq_blocks *blocks, int span) {
  const long group = NQ_BLOCK / span;
  const int least_blocks = span == 1 ? 1 : 2; // the dense join pays more for each new path
  sorter sort = {.sieve = sieve,
                 .diagonals = blocks->diagonals,
                 .span = span,
                 .group = group,
                 .least_users = group * least_blocks,
                 .blocks = blocks};
  carve(&sort, 0, blocks->count * group, 0, 0);
}
