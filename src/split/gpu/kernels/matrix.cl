// The kernels that come before and after a join. Each passes over its memory once, and the memory's
// speed sets their time.

// Slices the slab: for each diagonal, it writes a bit for each moving placement, which is set if
// the placement has no queen on that diagonal.
KERNEL void slice(global char *memory, nq_slice_arguments given) {
  count_launch(AT(nq_gpu_checks, memory, given.checks));
  global const nq_gpu_slab *const slab = AT(const nq_gpu_slab, memory, given.slab);
  const uint strip = get_global_id(0) / NQ_GPU_DIAGONALS, diagonal = THREAD % NQ_GPU_DIAGONALS;
  if (strip >= given.strips) return;
  global const ulong *const words = (global const ulong *)(slab + 1) + NQ_GPU_STRIP * strip;
  const ulong columns = slab->columns[diagonal], ones = slab->ones[diagonal];
  ulong off = 0;
#pragma unroll
  for (int i = 0; i < NQ_GPU_STRIP; i++) off |= (ulong)AVOIDS(words[i], columns, ones) << i;
  AT(ulong, memory, given.sliced)[diagonal * given.strips + strip] = off;
}

// ---- Passes over a section: dimension 0 is the moving list, 1 some fixed sets, 2 the row set ----

global uint *place_in(global char *memory, const nq_gpu_matrix *matrix, uint row_set) {
  return AT(uint, memory, matrix->counts) +
         (ulong)matrix->place_of[row_set] * matrix->sets * matrix->stride;
}

#define FOR_EACH_OWN_SET(set, matrix)                                                              \
  _Pragma("unroll") for (uint i = 0, set = get_group_id(1) * NQ_GPU_LISTS_IN_GROUP;                \
                         i < NQ_GPU_LISTS_IN_GROUP; i++, set++) if (set < (matrix).sets)

// Moves a slab's pending counts to the matrix. It zeroes them and `jobs_taken` for the next join.
KERNEL void flush(global char *memory, nq_flush_arguments given) {
  local uint hits_of_group;
  global nq_gpu_checks *const checks = AT(nq_gpu_checks, memory, given.checks);
  global const nq_gpu_slab *const slab = AT(const nq_gpu_slab, memory, given.slab);
  count_launch(checks);
  if (!(get_global_id(0) | get_global_id(1) | get_global_id(2))) {
    checks->jobs_taken = 0;
    checks->has_stale_slab |= slab->serial != given.serial;
  }
  if (THREAD == 0) hits_of_group = 0;
  SYNC();

  const uint list = get_global_id(0), row_set = get_global_id(2);
  if (list < given.lists) {
    global ushort *const pending = AT(ushort, memory, given.pending) +
                                   row_set * given.matrix.sets * given.pending_stride +
                                   slab->rank_of[list];
    global uint *const counts = place_in(memory, &given.matrix, row_set) + given.first_list + list;
    const bool is_begun = given.first_list + list < given.begun_lists;
    uint hits[NQ_GPU_LISTS_IN_GROUP], all_hits = 0;
    FOR_EACH_OWN_SET(set, given.matrix) all_hits += hits[i] = pending[set * given.pending_stride];
    FOR_EACH_OWN_SET(set, given.matrix) {
      const uint count = hits[i] + (is_begun ? counts[set * given.matrix.stride] : 0);
      counts[set * given.matrix.stride] = count;
      pending[set * given.pending_stride] = 0;
      if (count >= NQ_GPU_COUNT_LIMIT) atomic_or(&checks->has_huge_count, 1);
    }
    atomic_add(&hits_of_group, all_hits);
  }
  SYNC();
  if (THREAD == 0) add_wide(checks->hits_kept, hits_of_group);
}

// Copies each count that was not joined from one that was: see window/fold.h.
KERNEL void unfold(global char *memory, nq_unfold_arguments given) {
  count_launch(AT(nq_gpu_checks, memory, given.checks));
  global uint *const counts = place_in(memory, &given.matrix, get_global_id(2));
  const uint list = get_global_id(0), stride = given.matrix.stride;
  if (list >= given.lists) return;
  const bool is_copied = list >= given.joined;
  const uint from_list = is_copied ? given.tied + list - given.joined : list;
  uint from[NQ_GPU_LISTS_IN_GROUP], count[NQ_GPU_LISTS_IN_GROUP];
  FOR_EACH_OWN_SET(set, given.matrix) {
    const uint from_set = is_copied ? AT(const ushort, memory, given.reversal)[set] : set;
    const uint skipped = from_set - given.first_skipped;
    from[i] = skipped < given.skipped
                  ? AT(const uint, memory, given.skipped_from)[skipped * given.joined + from_list]
                  : from_set * stride + from_list;
    if (from[i] != set * stride + list) count[i] = counts[from[i]];
  }
  FOR_EACH_OWN_SET(set, given.matrix) {
    if (from[i] != set * stride + list) counts[set * stride + list] = count[i];
  }
}

// ---- Using the matrices ----

// For one row set and a tile of sets c, adds up by_c[c][d] * by_d[d][c], over the tied sets d and
// over the others. The tile is transposed in local memory, so that both matrices are read in rows.
KERNEL void multiply(global char *memory, nq_multiply_arguments given) {
  enum { LINES = GROUP / NQ_GPU_TILE, WIDE_WORDS = 4 };
  local uint tile[NQ_GPU_TILE][NQ_GPU_TILE + 1];
  local ulong sums[LINES][2][NQ_GPU_TILE];
  count_launch(AT(nq_gpu_checks, memory, given.checks));
  const uint across = THREAD % NQ_GPU_TILE, line = THREAD / NQ_GPU_TILE, row_set = get_group_id(1);
  const uint first_c = NQ_GPU_TILE * get_group_id(0), c = first_c + across;
  const uint sets_c = given.by_c.sets, sets_d = given.by_d.sets;
  global const uint *const by_c = place_in(memory, &given.by_c, row_set);
  global const uint *const by_d = place_in(memory, &given.by_d, row_set);

  ulong tied = 0, untied = 0;
  for (uint first_d = 0; first_d < sets_d; first_d += NQ_GPU_TILE) {
    uint other[NQ_GPU_TILE / LINES];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < NQ_GPU_TILE / LINES; i++) {
      const uint down = line + i * LINES;
      tile[down][across] = first_c + down < sets_c && first_d + across < sets_d
                               ? by_c[(first_c + down) * given.by_c.stride + first_d + across]
                               : 0;
      other[i] = first_d + down < sets_d && c < sets_c
                     ? by_d[(first_d + down) * given.by_d.stride + c]
                     : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < NQ_GPU_TILE / LINES; i++) {
      const uint down = line + i * LINES;
      const ulong product = (ulong)tile[across][down] * other[i];
      if (first_d + down < given.tied)
        tied += product;
      else
        untied += product;
    }
  }

  sums[line][0][across] = tied;
  sums[line][1][across] = untied;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint tie = line;
  if (tie >= 2 || c >= sets_c) return;
  ulong sum = 0;
  for (int i = 0; i < LINES; i++) sum += sums[i][tie][across];
  const uint kind = AT(const uchar, memory, given.kind_of_c)[c];
  add_wide(AT(uint, memory, given.products) +
               WIDE_WORDS * ((row_set * NQ_GPU_KINDS_OF_C + kind) * 2 + tie),
           sum);
}

KERNEL void pick(global char *memory, nq_pick_arguments given) {
  count_launch(AT(nq_gpu_checks, memory, given.checks));
  for (uint i = THREAD; i < given.count; i += GROUP)
    AT(uint, memory, given.picked)[i] = AT(const uint, memory, given.counts)[given.index[i]];
}
