#include "core/worker.h"

#include "core/poison.h"

#include <assert.h>
#include <sys/mman.h>

// A mapping is aligned and zero, and costs only the pages that are touched.
bool nq_worker_open(nq_worker *worker, nq_watch *watch) {
  assert(!worker->scratch);
  worker->watch = watch;
  if (!worker->scratch_bytes) return true;
  void *scratch =
      mmap(NULL, worker->scratch_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (scratch == MAP_FAILED) return false;
  worker->scratch = scratch;
#ifdef MADV_HUGEPAGE
  madvise(scratch, worker->scratch_bytes, MADV_HUGEPAGE); // only a hint, so a failure is no matter
#endif
  return true;
}

void nq_worker_close(nq_worker *worker) {
  if (!worker->scratch) return;
  nq_unpoison(worker->scratch, worker->scratch_bytes); // or the next mapping here would inherit it
  munmap(worker->scratch, worker->scratch_bytes);
  worker->scratch = NULL;
}
