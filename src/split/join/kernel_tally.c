// How the sparse join handles a block that has many hits. No hit is handled alone:
//
//   for (each moving list)
//     for (each slot) pending[its list][the moving list] += its hits with that moving list;
//
// A moving list's 512 sums are kept in planes, one for each binary digit. A transposition then
// brings a slot's sums for 64 moving lists together, and they are added as one cache line. So a
// moving list has a flat price, about that of four meetings, however many its hits are.
#include "split/join/sparse.h"

// The binary digits of a sum, in the short and the long tally. A sum that overflows them is added
// by itself, at the price of a mispredicted branch. Without the short tally, N = 20 and 21 would be
// up to an eighth slower.
enum { SHORT_DIGITS = 2, LONG_DIGITS = 4 };

enum { LISTS = NQ_CACHE_LINE }; // moving lists that are tallied at a time
_Static_assert(NQ_TALLY_PLANES >= LISTS * LONG_DIGITS, "each list needs a plane for each digit");

// ---- Adding up the meetings ----

// Each of these three functions adds to the digits of 512 sums, and returns the plane of carries.
NQ_INLINE plane add_two(plane *digit, plane a, plane b) {
  NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++)
    a.part[p] = add_bits(&digit->part[p], a.part[p], b.part[p]);
  return a;
}

NQ_INLINE plane meet_two(plane *digit, const nq_tables *tables, int table_count,
                         const uint64_t *moving) {
  return add_two(digit, hits_of(tables, table_count, moving),
                 hits_of(tables, table_count, moving + 1));
}

NQ_INLINE plane add_carry(plane sums[], int from_digit, int digits, plane carry) {
  NQ_UNROLLED_FOR (int d = from_digit; d < digits; d++)
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) {
      sums[d].part[p] ^= carry.part[p];
      carry.part[p] &= ~sums[d].part[p];
    }
  return carry;
}

static __attribute__((noinline)) void add_overflow(const nq_join *join,
                                                   const uint32_t counts_at[NQ_BLOCK], long list,
                                                   const nq_plane *slots, int hits) {
  unsigned nonzero = 0;
  NQ_UNROLLED_FOR (int at = 0; at < NQ_BLOCK / 64; at += WORDS)
    nonzero |= nonzero_words(load_words(slots->word + at)) << at;
  for (; nonzero; nonzero &= nonzero - 1) {
    const int i = nq_lowest(nonzero);
    for (uint64_t rest = slots->word[i]; rest; rest &= rest - 1)
      add_pending(join, join->pending.count + counts_at[64 * i + nq_lowest(rest)] + list, hits);
  }
}

NQ_INLINE void check_overflow(const nq_join *join, const uint32_t counts_at[NQ_BLOCK], long list,
                              int digits, plane carry) {
  if (__builtin_expect(is_empty(carry), 1)) return;
  nq_plane slots;
  store_plane(&slots, carry);
  add_overflow(join, counts_at, list, &slots, 1 << digits);
}

// Tallies the LISTS moving lists that begin with `first`, and removes their placements from `rest`.
// It writes `digits` planes for each list, and meanwhile prefetches the pending counts that the
// sums will be added to. A single loop over all the placements would need no branch for each list,
// but from N = 26 it is at least a fifth slower.
NQ_INLINE void tally(const nq_join *join, const uint32_t counts_at[NQ_BLOCK], long first,
                     placements *rest, nq_plane *restrict out, int digits, int table_count) {
  const nq_tables tables = join->tables;
  const uint64_t *moving = rest->word, *const end = moving + rest->count;
  const uint32_t *unfetched = counts_at;
  const uint8_t *const line = join->pending.count + first;
  for (long list = first; list < first + LISTS; list++) {
    NQ_UNROLLED_FOR (int i = 0; i < NQ_BLOCK / LISTS; i++)
      __builtin_prefetch(line + *unfetched++, 1, 2);

    // Meetings are added four at a time, and then two, so that each such group needs only one carry
    // through the higher digits.
    plane sums[LONG_DIGITS] = {0};
    for (; moving < end - 3 && list_of(moving + 3) == list; moving += 4) {
      const plane twos = meet_two(&sums[0], &tables, table_count, moving);
      const plane fours =
          add_two(&sums[1], twos, meet_two(&sums[0], &tables, table_count, moving + 2));
      check_overflow(join, counts_at, list, digits, add_carry(sums, 2, digits, fours));
    }
    if (moving < end - 1 && list_of(moving + 1) == list) {
      const plane twos = meet_two(&sums[0], &tables, table_count, moving);
      check_overflow(join, counts_at, list, digits, add_carry(sums, 1, digits, twos));
      moving += 2;
    }

    // A branch on whether one placement is left over would be mispredicted half the time, so we
    // meet NO_HITS if none is. It is safe to read the word past the end.
    const bool left_over = (moving < end) & (list_of(moving) == list);
    const uint64_t *const last[] = {&NO_HITS, moving};
    check_overflow(join, counts_at, list, digits,
                   add_carry(sums, 0, digits, hits_of(&tables, table_count, last[left_over])));
    moving += left_over;
    NQ_UNROLLED_FOR (int d = 0; d < digits; d++) store_plane(out++, sums[d]);
  }
  *rest = (placements){moving, end - moving};
}

// ---- From planes to pending counts ----

// Rearranges two lists' planes, so that each sum's digits lie side by side and each short
// has a byte for either list. In short c of plane q, the sum at bit s of a byte is then that of
// slot 16 * c + 8 * (q / digits) + q % digits + s.
NQ_INLINE void pack_pair(nq_plane *planes, int digits) {
  NQ_UNROLLED_FOR (int at = 0; at < NQ_BLOCK / 64; at += WORDS) {
    words v[2 * LONG_DIGITS];
    NQ_UNROLLED_FOR (int q = 0; q < 2 * digits; q++) v[q] = load_words(planes[q].word + at);
    NQ_UNROLLED_FOR (int q = 0; q < 2 * digits; q += 2)
      swap_bits(&v[q], &v[q + 1], 1, 0x5555555555555555);
    NQ_UNROLLED_FOR (int q = 0; q < 2 * digits; q++)
      if (digits > 2 && q % 4 < 2) swap_bits(&v[q], &v[q + 2], 2, 0x3333333333333333);
    NQ_UNROLLED_FOR (int q = 0; q < digits; q++)
      swap_bits(&v[q], &v[q + digits], 8, 0x00ff00ff00ff00ff);
    NQ_UNROLLED_FOR (int q = 0; q < 2 * digits; q++) store_words(planes[q].word + at, v[q]);
  }
}

static const uint64_t BYTES = 0x0101010101010101;

NQ_INLINE bool any_full(words counts) { return !is_zero(counts & PENDING_LIMIT * BYTES); }

static __attribute__((noinline)) void flush_full_counts(const nq_join *join, const uint8_t *line,
                                                        const uint32_t *counts_at) {
  for (int i = 0; i < 8; i++) {
    const uint8_t *const counts = line + counts_at[16 * i];
    words all = {0};
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) all |= load_words(counts + p * sizeof(words));
    if (any_full(all)) NQ_KERNEL(nq_flush_pending)(join, counts);
  }
}

// Adds the sums at bit `shift` to the pending counts of eight slots, which are 16 apart. One test
// for a full count is enough for all eight. Even if they belong to the same fixed list, they add at
// most 8 * 15 to a count that was below PENDING_LIMIT, so it cannot wrap.
NQ_INLINE void add_to_pending(const nq_join *join, uint8_t *line, const uint32_t *counts_at,
                              words sums[PARTS][8], int shift, int digits) {
  words all = {0};
  NQ_UNROLLED_FOR (int i = 0; i < 8; i++) {
    uint8_t *counts = line + counts_at[16 * i];
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++, counts += sizeof(words)) {
      const words total = load_words(counts) + (sums[p][i] >> shift & nq_low_bits(digits) * BYTES);
      store_words(counts, total);
      all |= total;
    }
  }
  if (__builtin_expect(any_full(all), 0)) flush_full_counts(join, line, counts_at);
}

NQ_INLINE void add_planes(const nq_join *join, const uint32_t counts_at[NQ_BLOCK], long first,
                          nq_plane *planes, int digits) {
  enum { SHORTS = NQ_BLOCK / 16 }; // in a plane
  uint8_t *const line = join->pending.count + first;
  const uint16_t *pair[LISTS / 2];
  for (int i = 0; i < LISTS / 2; i++) pack_pair(planes + 2 * i * digits, digits);
  NQ_UNROLLED_FOR (int i = 0; i < LISTS / 2; i++)
    pair[i] = (const uint16_t *)(planes + 2 * i * digits);

  for (unsigned at = 0; at < 2 * SHORTS * (unsigned)digits; at += 8) {
    const unsigned q = at / SHORTS, slot = 16 * (at % SHORTS) + 8 * (q / digits) + q % digits;
    words sums[PARTS][8];
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) load_transposed(pair + 8 * STRIPS * p, at, sums[p]);
    NQ_UNROLLED_FOR (int shift = 0; shift < 8; shift += digits)
      add_to_pending(join, line, counts_at + slot + shift, sums, shift, digits);
  }
}

NQ_INLINE void tally_block(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                           placements moving, int digits) {
  nq_plane *const planes = join->hits->planes;
  while (moving.count) {
    const long first = list_of(moving.word) / LISTS * LISTS;
    WITH_TABLE_COUNT(join->rows, tally, join, counts_at, first, &moving, planes, digits);
    add_planes(join, counts_at, first, planes, digits);
  }
}

void NQ_KERNEL(nq_tally_block)(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                               placements moving, nq_method method) {
  if (method == NQ_SHORT_TALLY)
    tally_block(join, counts_at, moving, SHORT_DIGITS);
  else
    tally_block(join, counts_at, moving, LONG_DIGITS);
}
