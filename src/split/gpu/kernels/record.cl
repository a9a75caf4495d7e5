// Recording each hit by itself, which suits a join with few of them.
//
// Hits go to pending counts of 16 bits, which stay in the L2 cache. Each 32-bit word holds the
// counts of two moving lists, so a count that wrapped would spoil its neighbour. To detect that,
// the functions here return how many hits they have added, and the host compares the sum with the
// hits that reach the matrix.

// Where hits are added. The word for one of the thread's slots is counts[counts_at[slot]], and
// `counts` is already offset to one pair of moving lists.
typedef struct {
  local const uint *counts_at;
  global uint *counts;
} targets;

uint record_word(uint hits, uint first_slot, targets to, uint amount) {
  const uint count = popcount(hits);
  while (hits) {
    const uint bit = 31 - clz(hits);
    hits ^= 1u << bit;
    atomic_add(to.counts + to.counts_at[first_slot + bit], amount);
  }
  return count;
}

// Adds `amount` for each hit. Threads that run in step wait for each other at every loop, so the
// four words are merged and take a single loop. The rare bits that are set in more than one word
// are recorded separately first.
uint record(uint4 hits, targets to, uint amount) {
  uint any = hits.x | hits.y | hits.z | hits.w, count = 0;
  if (!any) return 0;
  const uint twice =
      (hits.x & hits.y) | (hits.z & hits.w) | ((hits.x | hits.y) & (hits.z | hits.w));
  if (twice)
    count =
        record_word(hits.x & twice, 0, to, amount) + record_word(hits.y & twice, 32, to, amount) +
        record_word(hits.z & twice, 64, to, amount) + record_word(hits.w & twice, 96, to, amount);
  const uint in_odd_word = hits.y | hits.w, in_upper_half = hits.z | hits.w;
  for (any ^= twice; any; count++) {
    const uint bit = 31 - clz(any), mask = 1u << bit;
    const uint slot = bit + (in_odd_word & mask ? 32 : 0) + (in_upper_half & mask ? 64 : 0);
    any ^= mask;
    atomic_add(to.counts + to.counts_at[slot], amount);
  }
  return count;
}

// What one hit adds to the word that holds the list of this rank.
uint one_hit_for(uint rank) { return 1u << rank % 2 * 16; }

ulong survivor_at(global const ulong *words, survivors from, uint at) {
  return at < from.count ? words[from.first + at] : NO_HITS;
}

// The teams take the survivors in turn, and each team fetches its next few while it meets the
// current ones. Each list's rank must equal its number.
uint record_each_hit(local const workspace *work, global const ulong *words, survivors from,
                     targets first_lists) {
  uint found = 0;
  ulong next[BATCH];
#pragma unroll
  for (int i = 0; i < BATCH; i++) next[i] = survivor_at(words, from, THREAD / TEAM + i * TEAMS);
  for (uint at = THREAD / TEAM; at < from.count; at += BATCH * TEAMS) {
    ulong word[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; i++) {
      word[i] = next[i];
      next[i] = survivor_at(words, from, at + (BATCH + i) * TEAMS);
    }
#pragma unroll
    for (int i = 0; i < BATCH; i++) {
      const uint list = word[i] >> NQ_GPU_LIST_SHIFT;
      const targets to = {first_lists.counts_at, first_lists.counts + list / 2};
      found += record(meet(work, word[i]), to, one_hit_for(list));
    }
  }
  return found;
}
