#include "core/run/gpu_budget.h"

#include "util/bits.h"

// A quarter of the memory is left for the driver and the display, and a quarter of the rest is for
// the lanes.
uint64_t nq_room_for_mirrors(const nq_devices *devices) {
  uint64_t least = UINT64_MAX;
  for (int i = 0; i < devices->count; i++) least = NQ_MIN(least, devices->at[i]->memory_bytes);
  return least / 16 * 9;
}

uint64_t nq_largest_buffer(const nq_devices *devices) {
  uint64_t least = UINT64_MAX;
  for (int i = 0; i < devices->count; i++) least = NQ_MIN(least, devices->at[i]->largest_buffer);
  return least;
}

// Threads mostly wait for the device, so two are worth having even on one CPU. But each thread
// needs memory on the device for a window of its task (see docs/split.md), and a few wide windows
// are faster than many narrow ones.
int nq_threads_for_gpus(const nq_devices *devices, int cpus, uint64_t room, size_t wanted_scratch) {
  enum { FEWEST = 2, MOST = 16, FAIR_SCRATCH = 1000 * 1000 * 1000 };
  const uint64_t windows = room / NQ_MIN(wanted_scratch, FAIR_SCRATCH);
  const int each = NQ_MIN(cpus / devices->count, (int)NQ_MIN(windows, MOST));
  return devices->count * NQ_MAX(each, FEWEST);
}

// A lane's buffer is the working memory of a join. Like a thread's scratch memory it grows with the
// board, up to about 8 MB for each of the three work-groups on a compute unit.
void nq_choose_lanes(nq_gpu_plan *plan, int threads, uint64_t room, size_t wanted_scratch) {
  enum { MOST_FOR_A_UNIT = 24 << 20, ALIGNMENT = 1 << 12 };
  const nq_devices *devices = &plan->devices;
  uint64_t units = 0;
  for (int i = 0; i < devices->count; i++)
    units = NQ_MAX(units, (uint64_t)devices->at[i]->compute_units);
  plan->lanes = NQ_MIN(NQ_DIVIDE_UP(threads, devices->count), NQ_MOST_LANES);
  const uint64_t useful = NQ_MIN(2 * wanted_scratch, units * MOST_FOR_A_UNIT);
  const uint64_t allowed = NQ_MIN(room / 3 / (uint64_t)plan->lanes, nq_largest_buffer(devices));
  plan->lane_bytes = NQ_MIN(useful, allowed) / ALIGNMENT * ALIGNMENT;
}
