// What all the kernels use. They are OpenCL C 1.2 with no extension. The host defines GROUP, the
// threads in a work-group, which is a power of two from 64 to 512.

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

// So the host notices a kernel that never ran.
void count_launch(global nq_gpu_checks *checks) {
  if (!(get_global_id(0) | get_global_id(1) | get_global_id(2))) atomic_inc(&checks->launches);
}

// Adds to a wide number, at the same time as other threads. Whoever wraps a word carries for it.
void add_wide(global uint *word, ulong amount) {
  for (; amount; word++) {
    const uint low = (uint)amount, sum = atomic_add(word, low) + low;
    amount = (amount >> 32) + (sum < low);
  }
}

// True if a moving placement has no queen on a diagonal: see `avoiding` in join/survivors.h.
#define AVOIDS(word, columns, ones)                                                                \
  (!((((word) ^ (columns)) - (ones)) & ~((word) ^ (columns)) & (ones) << 3))
