// Any CPU. Packing lanes needs a shuffle that baseline x86-64 lacks, so there is one lane.
#pragma once

typedef uint32_t lanes;

NQ_INLINE unsigned nonzero_lanes(lanes v) { return v != 0; }

NQ_INLINE void store_kept_lanes(uint32_t *to, lanes v, unsigned keep) {
  (void)keep;
  *to = v;
}

NQ_INLINE unsigned count_kept(unsigned keep) { return keep; }
