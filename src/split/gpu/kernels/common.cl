// What all the kernels use. They are OpenCL C 1.2 with no extension. The host defines GROUP, the
// threads in a work-group, which is a power of two from 64 to 512.
//
// There are two programs, and both begin with arguments.h and this file. One is matrix.cl, which
// has the kernels that come before and after a join. The other is the join:
//
//   workspace.cl  a work-group's local memory
//   tables.cl     a block's tables, and the meetings that use them
//   sieve.cl      finds the moving placements that a block must meet
//   record.cl     adds hits to the pending counts one at a time
//   tally.cl      sums each list's hits before it adds them
//   join.cl       the kernel itself, which goes through jobs and their blocks

#define AT(type, memory, offset) ((global type *)((memory) + (offset)))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define THREAD ((uint)get_local_id(0))
#define DIVIDE_UP(a, b) (((a) + (b)-1) / (b))

// NVIDIA's compiler ignores a limit on the registers if it is told the size of a group.
#ifdef LIMITS_REGISTERS
#define KERNEL kernel
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#endif

// Every kernel counts its own launch, so that the host notices a kernel that never ran.
void count_launch(global nq_gpu_checks *checks) {
  if (!(get_global_id(0) | get_global_id(1) | get_global_id(2))) atomic_inc(&checks->launches);
}

// Adds to a wide number, while other threads may be doing the same. The thread whose addition wraps
// a word adds the carry to the next word.
void add_wide(global uint *word, ulong amount) {
  for (; amount; word++) {
    const uint low = (uint)amount, sum = atomic_add(word, low) + low;
    amount = (amount >> 32) + (sum < low);
  }
}

// True if a moving placement has no queen on a diagonal: see `avoiding` in join/survivors.h.
#define AVOIDS(word, columns, ones)                                                                \
  (!((((word) ^ (columns)) - (ones)) & ~((word) ^ (columns)) & (ones) << 3))
