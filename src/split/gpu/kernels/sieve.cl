// The moving side of the sieve, as in join/survivors.h. The array `words` holds the survivors of
// each step after those of the step before, and within a step they are in no order. The time goes
// to waiting for that memory.

#define BATCH 4 // loads that a thread has in flight

// Runs the statement for each `word` of the survivors for which AVOIDS holds.
#define FOR_THOSE_AVOIDING(words, from, columns, ones, statement)                                  \
  for (uint at = THREAD; at < from.count; at += BATCH * GROUP) {                                   \
    ulong batch[BATCH];                                                                            \
    _Pragma("unroll") for (int i = 0; i < BATCH; i++) batch[i] =                                   \
        words[from.first + min(at + i * GROUP, from.count - 1)];                                   \
    _Pragma("unroll") for (int i = 0; i < BATCH; i++) {                                            \
      const ulong word = batch[i];                                                                 \
      if (at + i * GROUP < from.count && AVOIDS((queens)word, columns, ones)) statement;           \
    }                                                                                              \
  }

// ---- A job's common diagonals are one step, on the sliced words ----

// Finds the placements in a range of strips that are off all the diagonals, and returns their
// number. It writes their indices if there are no more than `room`.
uint find_survivors(local workspace *work, global const ulong *sliced, nq_slice_arguments moving,
                    global const uchar *diagonals, uint count, uint2 strips, global uint *indices,
                    uint room) {
  SYNC();
  if (THREAD == 0) work->gathered = 0;
  SYNC();
  for (uint strip = strips.x + THREAD; strip < strips.y; strip += GROUP) {
    ulong off = strip + 1 < moving.strips ? ~0ul : ~0ul >> -moving.words % NQ_GPU_STRIP;
    for (uint i = 0; i < count; i++) off &= sliced[diagonals[i] * moving.strips + strip];
    if (!off) continue;
    for (uint to = atomic_add(&work->gathered, (uint)popcount(off)); off && to < room;
         off &= off - 1)
      indices[to++] = NQ_GPU_STRIP * strip + 63 - (uint)clz(off & -off);
  }
  SYNC();
  return work->gathered;
}

// The words are fetched in a separate pass, so that each thread can wait for several loads at once.
void fetch_survivors(global const ulong *slab_words, global const uint *indices, uint count,
                     global ulong *words) {
  for (uint at = THREAD; at < count; at += BATCH * GROUP) {
    uint index[BATCH];
    ulong word[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; i++) index[i] = indices[min(at + i * GROUP, count - 1)];
#pragma unroll
    for (int i = 0; i < BATCH; i++) word[i] = slab_words[index[i]];
#pragma unroll
    for (int i = 0; i < BATCH; i++)
      if (at + i * GROUP < count) words[at + i * GROUP] = word[i];
  }
}

// ---- Each of a block's other diagonals is a step of its own ----

// Starts from the survivors of the first `known` steps, and returns those of the first `steps`. The
// sieve only saves time, so a step whose survivors have no room is skipped.
survivors sieve(local workspace *work, global ulong *words, uint room, uint known, uint steps) {
  survivors from = work->after[known];
  for (uint step = known; step < steps; step++) {
    const uint used = from.first + from.count, diagonal = work->key.diagonal[step];
    const queens columns = work->columns[diagonal], ones = work->ones[diagonal];
    FOR_THOSE_AVOIDING(words, from, columns, ones, {
      const uint to = used + atomic_inc(&work->kept[step]);
      if (to < room) words[to] = word;
    })
    SYNC();
    const uint kept = work->kept[step];
    if (used + kept <= room) from = (survivors){used, kept, from.avoided | 1ul << diagonal};
    if (THREAD == 0) work->after[step + 1] = from;
  }
  return from;
}
