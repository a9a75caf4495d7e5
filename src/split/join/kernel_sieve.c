// Sorts the fixed side like words in a dictionary. It picks a diagonal, moves the users of that
// diagonal to the front, sorts those by further diagonals, and then does the same with the rest.
// The things that it moves are called items, and each is one placement or one bundle.
#include "simd/simd.h"
#include "split/join/sieve.h"
#include "util/bits.h"
#include "util/costly_assert.h"

typedef struct {
  const nq_sieve *sieve;
  uint64_t *diagonals;
  int span;          // placements in an item
  long group;        // items that make up a bundle or a block
  long least_users;  // for a diagonal to be worth sorting by
  nq_blocks *blocks; // NULL when making bundles
  nq_key key;        // the diagonals that all the items being sorted use
} sorter;

static uint64_t common_diagonals(const uint64_t *item, int span) {
  uint64_t common = item[0];
  NQ_UNROLLED_FOR (int i = 1; i < span; i++) common &= item[i];
  return common;
}

// Of the diagonals that enough of the items use, returns the one that rules out the most moving
// placements. Returns -1 if there is none.
static int best_diagonal(const sorter *sort, long from, long to, uint64_t taken) {
  if (to - from < sort->least_users) return -1;
  const long sample = NQ_MIN(to - from, UINT8_MAX), step = (to - from) / sample;
  static const uint64_t shifts[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  words in_bytes[8 / WORDS] = {0}; // byte i of word b counts the users of the diagonal 8 * i + b
  uint64_t seen = 0;
  for (long i = 0; i < sample; i++) {
    const uint64_t common =
        common_diagonals(sort->diagonals + (from + i * step) * sort->span, sort->span);
    NQ_UNROLLED_FOR (int b = 0; b < 8; b += WORDS)
      in_bytes[b / WORDS] += common >> load_words(shifts + b) & 0x0101010101010101;
    seen |= common;
  }
  uint8_t users[8][8];
  memcpy(users, in_bytes, sizeof users);
  int best = -1;
  long best_score = 0;
  for (uint64_t rest = seen & ~taken; rest; rest &= rest - 1) {
    const int diagonal = nq_lowest(rest);
    const long count = users[diagonal % 8][diagonal / 8];
    // Length matters most. Extra users help a little, since they give the next step of the sort
    // more to choose from.
    const long score = (sample + count) * sort->sieve->length[diagonal];
    if (score > best_score && count * (to - from) >= sort->least_users * sample) {
      best = diagonal;
      best_score = score;
    }
  }
  return best;
}

// Bit i tells whether item i uses the diagonal, for up to 64 items.
NQ_INLINE uint64_t users_among(const uint64_t *item, long items, int span, int diagonal) {
  uint64_t users = 0;
  long i = 0;
  for (; span == 1 && i <= items - WORDS; i += WORDS)
    users |= (uint64_t)nonzero_words(load_words(item + i) & UINT64_C(1) << diagonal) << i;
  for (; i < items; i++) users |= (common_diagonals(item + i * span, span) >> diagonal & 1) << i;
  return users;
}

NQ_INLINE void swap_items(uint64_t *diagonals, uint32_t *counts_at, int span, long a, long b) {
  uint64_t item[NQ_BUNDLE];
  const size_t bytes = (size_t)span * sizeof *item;
  memcpy(item, diagonals + a * span, bytes);
  NQ_UNROLLED_FOR (int i = 0; i < span; i++) diagonals[a * span + i] = diagonals[b * span + i];
  memcpy(diagonals + b * span, item, bytes);
  if (!counts_at) return;
  const uint32_t its_counts = counts_at[a];
  counts_at[a] = counts_at[b];
  counts_at[b] = its_counts;
}

// Moves the diagonal's users to the front, and returns where they end.
NQ_INLINE long gather(uint64_t *diagonals, uint32_t *counts_at, int span, long from, long to,
                      int diagonal) {
  long front = from;
  for (long at = from; at < to; at += 64)
    for (uint64_t users = users_among(diagonals + at * span, NQ_MIN(to - at, 64), span, diagonal);
         users; users &= users - 1)
      swap_items(diagonals, counts_at, span, front++, at + nq_lowest(users));
  return front;
}

// A constant span lets the compiler unroll the swap.
static long gather_users(const sorter *sort, long from, long to, int diagonal) {
  uint32_t *const counts_at = sort->blocks ? sort->blocks->counts_at : NULL;
  return sort->span == 1 ? gather(sort->diagonals, counts_at, 1, from, to, diagonal)
                         : gather(sort->diagonals, counts_at, NQ_BUNDLE, from, to, diagonal);
}

// True if all the block's placements use its key's diagonals, and `as_before` is right. A false key
// would make the sieve drop hits.
static bool has_true_key(const nq_blocks *blocks, long block) {
  const nq_key *key = &blocks->key[block];
  const uint64_t common = common_diagonals(blocks->diagonals + block * NQ_BLOCK, NQ_BLOCK);
  for (int i = 0; i < key->count; i++)
    if (!(common >> key->diagonal[i] & 1) ||
        (i < key->as_before && key->diagonal[i] != key[-1].diagonal[i]))
      return false;
  return true;
}

static void end_block(sorter *sort, long block, int depth) {
  sort->key.count = (uint8_t)depth;
  sort->key.as_before = (uint8_t)NQ_MIN(sort->key.as_before, depth);
  sort->blocks->key[block] = sort->key;
  NQ_ASSERT_COSTLY(has_true_key(sort->blocks, block));
  sort->key.as_before = sort->key.count;
}

// Sorts items that all use the `taken` diagonals into whole groups, and returns where the last
// group ends. The few items that are left over go back to the caller, to be sorted with those that
// follow.
static long sort_items(sorter *sort, long from, long to, int depth, uint64_t taken) {
  while (to - from >= sort->group && !(sort->blocks && nq_watch_poll(sort->sieve->watch))) {
    const int diagonal = depth < NQ_MAX_KEY_LENGTH ? best_diagonal(sort, from, to, taken) : -1;
    const long users_end = diagonal < 0 ? from : gather_users(sort, from, to, diagonal);
    if (diagonal >= 0 && users_end - from >= sort->group) {
      sort->key.diagonal[depth] = (uint8_t)diagonal;
      sort->key.as_before = (uint8_t)NQ_MIN(sort->key.as_before, depth);
      from = sort_items(sort, from, users_end, depth + 1, taken | UINT64_C(1) << diagonal);
    } else {
      if (sort->blocks) end_block(sort, from / sort->group, depth);
      from += sort->group;
    }
  }
  return from;
}

void NQ_KERNEL(nq_sort_into_bundles)(const nq_sieve *sieve, uint64_t *diagonals, long placements) {
  sorter sort = {.sieve = sieve,
                 .diagonals = diagonals,
                 .span = 1,
                 .group = NQ_BUNDLE,
                 .least_users = NQ_BUNDLE};
  sort_items(&sort, 0, placements, 0, 0);
}

void NQ_KERNEL(nq_sort_into_blocks)(const nq_sieve *sieve, nq_blocks *blocks, int span) {
  const long group = NQ_BLOCK / span;
  const int least_blocks =
      span == 1 ? 1 : 2; // the dense join pays more for each change of diagonals
  sorter sort = {.sieve = sieve,
                 .diagonals = blocks->diagonals,
                 .span = span,
                 .group = group,
                 .least_users = group * least_blocks,
                 .blocks = blocks};
  sort_items(&sort, 0, blocks->count * group, 0, 0);
}
