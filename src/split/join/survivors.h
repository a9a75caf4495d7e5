// The moving side of the sieve, for both join kernels. The survivors for a block are the moving
// placements that use none of its key diagonals. They are found in steps, one for each diagonal.
// The result of every step is kept, since the next block's key usually differs only in its last
// diagonal.
#pragma once

#include "simd/simd.h"
#include "split/join/join.h"

typedef struct {
  const uint64_t *word;
  long count;
} placements;

typedef struct {
  nq_crossing crossing[NQ_DIAGONALS];
  // Entry i of each of these arrays is the state after the key's first i diagonals.
  placements after[NQ_MAX_KEY_LENGTH + 1];
  long words_used[NQ_MAX_KEY_LENGTH + 1];  // of join->survivors, by all the steps so far
  uint64_t avoided[NQ_MAX_KEY_LENGTH + 1]; // the diagonals whose step was not skipped
} survivors;

static inline void start_sieving(survivors *survivors, const nq_join *join) {
  memset(survivors, 0, sizeof *survivors);
  for (int i = 0; i <= NQ_MAX_KEY_LENGTH; i++)
    survivors->after[i] = (placements){join->moving, join->count};
  nq_find_crossings(join->rows, survivors->crossing);
}

// Returns a bit for each moving word that has no queen on the diagonal. Such a queen would leave a
// zero nibble in the difference. Subtracting 1 from each nibble turns a top bit from 0 to 1 only if
// some nibble was zero.
NQ_INLINE unsigned avoiding(words moving, nq_crossing diagonal) {
  const words difference = moving ^ diagonal.columns;
  return zero_words((difference - diagonal.ones) & ~difference & diagonal.ones << 3);
}

static inline placements those_avoiding(placements from, nq_crossing diagonal, uint64_t *out) {
  long kept = 0, at = 0;
#pragma GCC unroll 4
  for (; at <= from.count - WORDS; at += WORDS) {
    const words moving = load_words(from.word + at);
    const unsigned keep = avoiding(moving, diagonal);
    store_kept_words(out + kept, moving, keep);
    kept += count_kept(keep);
  }
  const words last = load_words(from.word + at);
  const unsigned keep = avoiding(last, diagonal) & first_words(from.count - at);
  store_kept_words(out + kept, last, keep);
  return (placements){out, kept + count_kept(keep)};
}

// The diagonals that the block's survivors are known to be off.
static inline uint64_t avoided_for(const survivors *survivors, const nq_join *join, long block) {
  return survivors->avoided[join->fixed->key[block].count];
}

// Call it for every block in turn. The sieve only saves time, so a step that has no room is
// skipped.
static inline placements survivors_for(survivors *survivors, const nq_join *join, long block) {
  const nq_key *key = &join->fixed->key[block];
  for (int step = key->as_before; step < key->count; step++) {
    const placements from = survivors->after[step];
    const long used = survivors->words_used[step];
    const nq_crossing diagonal = survivors->crossing[key->diagonal[step]];
    const bool has_room = used + from.count <= join->survivor_words;
    survivors->after[step + 1] =
        has_room ? those_avoiding(from, diagonal, join->survivors + used) : from;
    survivors->avoided[step + 1] = survivors->avoided[step] | (uint64_t)has_room
                                                                  << key->diagonal[step];
    survivors->words_used[step + 1] = used + (has_room ? survivors->after[step + 1].count : 0);
  }
  return survivors->after[key->count];
}
