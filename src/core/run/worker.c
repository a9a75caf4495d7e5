#include "core/run/worker.h"

#include "core/run/poison.h"
#include "core/system/clock.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

// A mapping is zero, and costs only the pages that are touched.
static void *map(size_t bytes) {
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE); // only a hint, so a failure is no matter
#endif
  return memory;
}

static void unmap(void *memory, size_t bytes, size_t poisoned_bytes) {
  nq_unpoison(memory, poisoned_bytes); // or a later mapping here would stay poisoned
  munmap(memory, bytes);
}

bool nq_store_open(nq_store *store, size_t bytes, nq_gpu *gpu) {
  *store = (nq_store){.memory = map(bytes), .bytes = bytes};
  if (store->memory && gpu) nq_add_mirror(gpu, store->memory, bytes);
  return store->memory;
}

void nq_store_close(nq_store *store) {
  if (store->memory) unmap(store->memory, store->bytes, store->poisoned_bytes);
  store->memory = NULL;
}

// This aligns the block itself. With aligned_alloc, glibc's heap would grow with every count,
// because it fails to reuse the freed blocks.
static void *allocate(nq_worker *worker) {
  enum { ALIGNMENT = 64 };
  char *const block = worker->heap_block = calloc(1, worker->scratch_bytes + ALIGNMENT);
  return block ? block + -(uintptr_t)block % ALIGNMENT : NULL;
}

bool nq_worker_open(nq_worker *worker, nq_watch *watch) {
  assert(!worker->scratch);
  worker->watch = watch;
  if (!worker->scratch_bytes) return true;
  worker->scratch = worker->may_use_heap ? allocate(worker) : map(worker->scratch_bytes);
  if (!worker->scratch || !worker->gpu) return worker->scratch;
  worker->stream = nq_open_stream(worker->gpu, worker->scratch, worker->scratch_bytes);
  return worker->stream;
}

void nq_worker_close(nq_worker *worker) {
  nq_close_stream(worker->stream);
  worker->stream = NULL;
  if (worker->heap_block)
    free(worker->heap_block);
  else if (worker->scratch)
    unmap(worker->scratch, worker->scratch_bytes, worker->poisoned_bytes);
  worker->scratch = worker->heap_block = NULL;
}

nq_times nq_worker_times(const nq_worker *worker) {
  return (nq_times){nq_thread_seconds(), worker->stream ? nq_stream_seconds(worker->stream) : 0};
}

nq_times nq_times_since(const nq_worker *worker, nq_times before) {
  nq_times times = nq_worker_times(worker);
  nq_add_times(&times, before, -1);
  return times;
}
