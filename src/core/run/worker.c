#include "core/run/worker.h"

#include "core/run/poison.h"
#include "util/bits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// A mapping is zero, and costs only the pages that are touched. But those cost more than a small
// board's whole count, and the heap keeps its pages from one count to the next.
enum { MOST_FROM_HEAP = 1 << 18, ALIGNMENT = 64 };

static void *allocate(size_t bytes) {
  void *memory = aligned_alloc(ALIGNMENT, NQ_DIVIDE_UP(bytes, ALIGNMENT) * ALIGNMENT);
  return memory ? memset(memory, 0, bytes) : NULL;
}

static void *map(size_t bytes) {
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE); // only a hint, so a failure is no matter
#endif
  return memory;
}

bool nq_worker_open(nq_worker *worker, nq_watch *watch) {
  assert(!worker->scratch);
  worker->watch = watch;
  const size_t bytes = worker->scratch_bytes;
  if (!bytes) return true;
  worker->scratch = bytes <= MOST_FROM_HEAP ? allocate(bytes) : map(bytes);
  return worker->scratch;
}

void nq_worker_close(nq_worker *worker) {
  if (!worker->scratch) return;
  nq_unpoison(worker->scratch, worker->poisoned_bytes); // or the next mapping here would inherit it
  if (worker->scratch_bytes <= MOST_FROM_HEAP)
    free(worker->scratch);
  else
    munmap(worker->scratch, worker->scratch_bytes);
  worker->scratch = NULL;
}
