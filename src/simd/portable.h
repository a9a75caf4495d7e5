// Any CPU. Packing lanes needs a shuffle that baseline x86-64 lacks, so there is one lane.
#pragma once

typedef uint32_t lanes;

NQ_INLINE unsigned nonzero_lanes(lanes v) { return v != 0; }

NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  (void)keep;
  *to = v;
}

NQ_INLINE unsigned count_kept(unsigned keep) { return keep - (keep >> 1); }

NQ_INLINE lanes lowest_in_lanes(lanes v) { return (lanes)__builtin_ctz(v | 1U << 31); }

// The compiler maps these types to whatever 128-bit registers there are.
typedef uint64_t words __attribute__((vector_size(16)));
typedef uint32_t short_pairs __attribute__((vector_size(16)));
typedef uint16_t short_strip __attribute__((vector_size(16)));

NQ_INLINE unsigned nonzero_words(words v) { return (v[0] != 0) + 2U * (v[1] != 0); }
NQ_INLINE unsigned zero_words(words v) { return nonzero_words(v) ^ 3; }
NQ_INLINE bool is_zero(words v) { return !(v[0] | v[1]); }

NQ_INLINE void store_kept_words(uint64_t *to, words v, unsigned keep) {
  to[0] = v[0];
  to[keep & 1] = v[1];
}

NQ_INLINE words count_in_bytes(words v) {
  v -= v >> 1 & 0x5555555555555555;
  v = (v & 0x3333333333333333) + (v >> 2 & 0x3333333333333333);
  return (v + (v >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

NQ_INLINE words load_strips(const uint16_t *const *arrays, long at) {
  words v;
  memcpy(&v, arrays[0] + at, sizeof v);
  return v;
}

NQ_INLINE words zip_low(words a, words b) {
  const short_strip x = (short_strip)a, y = (short_strip)b;
  return (words)(short_strip){x[0], y[0], x[1], y[1], x[2], y[2], x[3], y[3]};
}

NQ_INLINE words zip_high(words a, words b) {
  const short_strip x = (short_strip)a, y = (short_strip)b;
  return (words)(short_strip){x[4], y[4], x[5], y[5], x[6], y[6], x[7], y[7]};
}

NQ_INLINE words multiply_shorts(words a, words b) {
  const short_pairs x = (short_pairs)a, y = (short_pairs)b;
  return (words)((x & 0xffff) * (y & 0xffff) + (x >> 16) * (y >> 16));
}
