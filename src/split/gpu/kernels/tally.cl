// The tally, which suits a join with many hits. As in join/kernel_tally.c, a moving list's hits are
// summed in planes, one for each binary digit, and only the sums are added to the pending counts.
//
// The cost of atomic additions depends on how many 32-byte sectors of the cache they touch, and not
// on how much of each they change. A team sums the two lists whose counts are in one word, and
// neighbouring teams have neighbouring words. So adding sixteen lists' sums for one slot costs no
// more than adding a single hit.
#ifdef TALLY

// Takes the last step of the sieve, and puts each survivor in its list's bucket. If `ones` is zero
// there is no diagonal to avoid, and all the placements survive.
void fill_buckets(global const ulong *words, survivors from, queens columns, queens ones,
                  local uint *bucket_end, global uint *buckets) {
  FOR_THOSE_AVOIDING(words, from, columns, ones,
                     buckets[atomic_inc(&bucket_end[word >> NQ_GPU_LIST_SHIFT])] = (uint)word)
}

// ---- Adding up one list's meetings ----

typedef struct {
  uint4 ones, twos, fours, eights;
} digits;

// A full adder for each bit: adds a and b to *digit, and returns the carry.
uint4 add_bits(uint4 *digit, uint4 a, uint4 b) {
  const uint4 carry = bitselect(a, *digit, a ^ b);
  *digit ^= a ^ b;
  return carry;
}

// Sums the hits of one list. It takes four placements at a time, and reads up to eight words past
// the last. When a sum overflows the four digits, those 16 hits are recorded at once.
digits tally_list(local const workspace *work, global const uint *bucket, uint count, targets to,
                  uint one_hit, uint *found) {
  global const uint4 *four = (global const uint4 *)bucket;
  digits sum = {0, 0, 0, 0};
  uint4 next = *four;
  for (uint done = 0; done < count; done += 4) {
    const uint4 word = select(next, (uint4)NO_HITS, (uint4)(0, 1, 2, 3) >= count - done);
    next = *++four;
    const uint4 first = add_bits(&sum.ones, meet(work, word.x), meet(work, word.y));
    const uint4 second = add_bits(&sum.ones, meet(work, word.z), meet(work, word.w));
    const uint4 fours = add_bits(&sum.twos, first, second);
    const uint4 sixteens = add_bits(&sum.eights, add_bits(&sum.fours, fours, 0), 0);
    *found += 16 * record(sixteens, to, 16 * one_hit);
  }
  const uint4 hits = popcount(sum.ones) + 2 * popcount(sum.twos) + 4 * popcount(sum.fours) +
                     8 * popcount(sum.eights);
  *found += hits.x + hits.y + hits.z + hits.w;
  return sum;
}

// ---- From planes to pending counts ----

// Exchanges the high bits of `a` with the low bits of `b`, in every field of twice `shift` bits.
void swap_bits(uint4 *a, uint4 *b, int shift, uint low) {
  const uint4 first = bitselect(*b << shift, *a, (uint4)low);
  *b = bitselect(*b, *a >> shift, (uint4)low);
  *a = first;
}

// For each 32 slots, nibble i of component j is the sum for slot 4i + j.
typedef struct {
  uint4 of_word[4];
} nibbles;

nibbles as_nibbles(digits sum) {
  swap_bits(&sum.ones, &sum.twos, 1, 0x55555555);
  swap_bits(&sum.fours, &sum.eights, 1, 0x55555555);
  swap_bits(&sum.ones, &sum.fours, 2, 0x33333333);
  swap_bits(&sum.twos, &sum.eights, 2, 0x33333333);
#define COMPONENT(c) (uint4)(sum.ones.c, sum.twos.c, sum.fours.c, sum.eights.c)
  return (nibbles){{COMPONENT(x), COMPONENT(y), COMPONENT(z), COMPONENT(w)}};
}

// Each component of `both` has the sums of four slots, a nibble each. Its low half is for the first
// list, and its high half is for the second.
void add_sixteen_slots(uint4 both, uint first_slot, targets to) {
#pragma unroll
  for (int i = 0; i < 4; i++) {
    const uint4 at = ((local const uint4 *)(to.counts_at + first_slot))[i];
    const uint4 sum = both >> 4 * i & 0x000f000f;
    if (sum.x) atomic_add(to.counts + at.x, sum.x);
    if (sum.y) atomic_add(to.counts + at.y, sum.y);
    if (sum.z) atomic_add(to.counts + at.z, sum.z);
    if (sum.w) atomic_add(to.counts + at.w, sum.w);
  }
}

void add_two_lists(nibbles first, nibbles second, targets to) {
#pragma unroll
  for (int word = 0; word < 4; word++) {
    swap_bits(&first.of_word[word], &second.of_word[word], 16, 0xffff);
    add_sixteen_slots(first.of_word[word], 32 * word, to);
    add_sixteen_slots(second.of_word[word], 32 * word + 16, to);
  }
}

// Teams that run in step wait for the longest of their lists, so the host has ranked the lists by
// length. Every second round goes backwards, to give each team long lists and short ones.
uint tally_hits(local const workspace *work, global const nq_gpu_slab *slab, uint lists,
                local const uint *bucket_end, global const uint *buckets, targets first_lists) {
  uint found = 0;
  for (uint round = 0; round * 2 * TEAMS < lists; round++) {
    const uint word = round * TEAMS + (round % 2 ? TEAMS - 1 - THREAD / TEAM : THREAD / TEAM);
    if (2 * word >= lists) continue;
    const uint2 list = (uint2)(slab->list_at[2 * word], slab->list_at[2 * word + 1]);
    const uint2 start = (uint2)(slab->bucket[list.x], slab->bucket[list.y]);
    const uint2 count = (uint2)(bucket_end[list.x], bucket_end[list.y]) - start;
    if (!(count.x | count.y)) continue;
    const targets to = {first_lists.counts_at, first_lists.counts + word};
    const nibbles first =
        as_nibbles(tally_list(work, buckets + start.x, count.x, to, one_hit_for(0), &found));
    const nibbles second =
        as_nibbles(tally_list(work, buckets + start.y, count.y, to, one_hit_for(1), &found));
    add_two_lists(first, second, to);
  }
  return found;
}

#endif
