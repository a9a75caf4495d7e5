// The join of one slab with one load. Each work-group takes jobs until none is left:
//
//   for (each job)
//     gather the placements that are off the job's common diagonals
//     for (each of its blocks)
//       sieve those by the block's other diagonals, fill the tables, and meet the survivors

// What a work-group reads and writes in global memory.
typedef struct {
  global const uint4 *planes;
  global const uint *counts_at;
  global const block_key *key;
  global const nq_gpu_slab *slab;
  global const ulong *sliced;
  global ulong *words;
  global uint *buckets, *pending;
} arrays;

// What one thread has done. The hits are its own, but all of a group's threads count the same jobs
// and meetings. A tally counts its meetings before the last step of the sieve, so it counts some
// that never take place.
typedef struct {
  uint hits, meetings, jobs;
} effort;

void set_up(local workspace *work, global const nq_gpu_slab *slab) {
  for (uint i = THREAD; i < ENTRIES * ENTRY_PARTS; i += GROUP) work->table[i] = 0;
  if (THREAD < NQ_GPU_DIAGONALS) {
    work->columns[THREAD] = slab->columns[THREAD];
    work->ones[THREAD] = slab->ones[THREAD];
  }
  if (THREAD < NQ_GPU_ROWS) {
    work->rows.allowed[THREAD] = slab->rows.allowed[THREAD];
    work->rows.rising[THREAD] = slab->rows.rising[THREAD];
    work->rows.falling[THREAD] = slab->rows.falling[THREAD];
  }
  if (THREAD == 0) work->hits = 0;
}

// ---- One block ----

// Copies the block's key to local memory. Other threads may still be meeting the block before,
// which is safe because a meeting reads nothing that this writes.
void fetch_block(local workspace *work, arrays in, uint block) {
  if (THREAD < NQ_GPU_KEY_LENGTH) {
    const uchar count = in.key[block].count, as_before = in.key[block].as_before;
    work->key.diagonal[THREAD] = in.key[block].diagonal[THREAD];
    work->kept[THREAD] = 0;
    if (THREAD == 0) work->key.count = count, work->key.as_before = as_before;
  }
#ifdef TALLY
  for (uint list = THREAD; list < NQ_GPU_SLAB_LISTS; list += GROUP)
    work->bucket_end[block % 2][list] = in.slab->bucket[list];
#endif
}

// Fetches the planes for one sweep of the block, and where each slot's counts lie. The latter are
// stored only after the barrier, since other threads use the old values until their last meeting.
void begin_sweep(local workspace *work, arrays in, uint block, uint sweep) {
  enum { EACH = DIVIDE_UP(SLOTS, GROUP) };
  uint counts_at[EACH];
#pragma unroll
  for (int i = 0; i < EACH; i++)
    counts_at[i] =
        in.counts_at[(ulong)block * NQ_GPU_BLOCK + sweep * SLOTS + (THREAD + i * GROUP) % SLOTS];
  global const uint4 *const planes = in.planes + (ulong)block * NQ_GPU_DIAGONALS * 4 + sweep * TEAM;
  for (uint i = THREAD; i < NQ_GPU_DIAGONALS * TEAM; i += GROUP)
    work->off[i] = planes[i / TEAM * 4 + i % TEAM];
  if (sweep == 0) fetch_block(work, in, block);
  SYNC();
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    const uint slot = THREAD + i * GROUP;
    if (slot < SLOTS)
      ((local uint *)work->counts_at)[slot / 128 * OWN_SLOTS + slot % 128] = counts_at[i] / 2;
  }
}

// The block before has left the survivors of the first `known` steps of the sieve. Returns the same
// number for the next block.
uint join_block(local workspace *work, arrays in, nq_join_arguments given, uint common, uint block,
                uint known, effort *done) {
  const targets first_lists = {(local const uint *)work->counts_at + OWN_SLOTS * (THREAD % TEAM),
                               in.pending};
  for (uint sweep = 0; sweep < SWEEPS; sweep++) {
    begin_sweep(work, in, block, sweep);
    const uint diagonals = work->key.count;
    if (sweep == 0) known = max(min(known, (uint)work->key.as_before), common);
#ifdef TALLY
    // The last step of the sieve is left to fill_buckets, which must read every survivor anyway.
    const uint steps = max((int)diagonals - 1, (int)common);
    const survivors from = sieve(work, in.words, given.sieve_words, min(known, steps), steps);
    const bool has_last = steps < diagonals;
    const uint last = has_last ? work->key.diagonal[steps] : 0;
    local uint *const bucket_end = work->bucket_end[block % 2];
    if (sweep == 0)
      fill_buckets(in.words, from, has_last ? work->columns[last] : 0,
                   has_last ? work->ones[last] : 0, bucket_end, in.buckets);
    fill_tables(work, from.avoided | (ulong)has_last << last);
    SYNC();
    done->hits += tally_hits(work, in.slab, given.lists, bucket_end, in.buckets, first_lists);
#else
    const uint steps = diagonals;
    const survivors from = sieve(work, in.words, given.sieve_words, min(known, steps), steps);
    fill_tables(work, from.avoided);
    SYNC();
    done->hits += record_each_hit(work, in.words, from, first_lists);
#endif
    if (sweep == 0) done->meetings += from.count;
    known = steps;
  }
  return known;
}

// ---- Jobs ----

// The survivors of the job's common diagonals may take half of the sieve's room. If they need more,
// the job's strips are taken in several ranges.
void do_job(local workspace *work, arrays in, nq_join_arguments given, nq_gpu_job job,
            effort *done) {
  global const uchar *const common = in.key[job.first_block].diagonal;
  const uint room = given.sieve_words / 2;
  global uint *const indices = (global uint *)(in.words + room);
  const uint end = (ulong)given.moving.strips * (job.part + 1) / job.parts;
  uint first = (ulong)given.moving.strips * job.part / job.parts;
  for (uint at_once = end - first; first < end;) {
    const uint2 strips = (uint2)(first, min(first + at_once, end));
    const uint found =
        find_survivors(work, in.sliced, given.moving, common, job.common, strips, indices, room);
    const uint taken = found <= room ? found : 0;
    if (found <= room)
      first = strips.y;
    else
      at_once = max((uint)((ulong)(strips.y - strips.x) * (room / 3 * 2) / found), 1u);

    fetch_survivors((global const ulong *)(in.slab + 1), indices, taken, in.words);
    if (THREAD == 0) {
      ulong avoided = 0;
      for (uint i = 0; i < job.common; i++) avoided |= 1ul << common[i];
      work->after[job.common] = (survivors){0, taken, avoided};
    }
    uint known = job.common;
    for (uint block = job.first_block; block < (taken ? job.end_block : 0); block++)
      known = join_block(work, in, given, job.common, block, known, done);
  }
  done->jobs++;
}

KERNEL void join(global char *memory, global const char *load, global ulong *lane,
                 nq_join_arguments given) {
  local workspace work;
  global nq_gpu_checks *const checks = AT(nq_gpu_checks, memory, given.moving.checks);
  global ulong *const words = lane + get_group_id(0) * given.group_words;
  const arrays in = {AT(const uint4, load, given.planes),
                     AT(const uint, load, given.counts_at),
                     AT(const block_key, load, given.key),
                     AT(const nq_gpu_slab, memory, given.moving.slab),
                     AT(const ulong, memory, given.moving.sliced),
                     words,
                     (global uint *)(words + given.sieve_words),
                     AT(uint, memory, given.pending)};
  effort done = {0, 0, 0};
  count_launch(checks);
  set_up(&work, in.slab);
  for (;;) {
    SYNC();
    if (THREAD == 0) work.job = atomic_inc(&checks->jobs_taken);
    SYNC();
    if (work.job >= given.job_count) break;
    do_job(&work, in, given, AT(const nq_gpu_job, load, given.jobs)[work.job], &done);
  }

  atomic_add(&work.hits, done.hits);
  SYNC();
  if (THREAD > 0) return;
  add_wide(checks->hits_found, work.hits);
  add_wide(checks->meetings, done.meetings);
  atomic_add(&checks->jobs, done.jobs);
}
