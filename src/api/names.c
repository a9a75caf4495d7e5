// The version, and the names of statuses, engines and kernels.
#include "api/engines.h"

const char *nq_version(void) { return NQ_VERSION; }

const char *nq_status_text(nq_status status) {
  switch (status) {
  case NQ_OK: return "success";
  case NQ_BAD_ARGUMENT: return "an argument is missing or out of range";
  case NQ_UNKNOWN_ENGINE: return "no engine has that name";
  case NQ_UNKNOWN_KERNEL: return "no kernel has that name";
  case NQ_UNSUPPORTED_KERNEL: return "this machine cannot run that kernel";
  case NQ_STOPPED: return "stopped before the work was complete";
  case NQ_OUT_OF_MEMORY: return "out of memory";
  case NQ_MEMORY_LIMIT: return "the memory limit is too low for this engine and board";
  case NQ_CHECK_FAILED: return "the count failed a check";
  case NQ_UNKNOWN_SCHEME: return "the engine has no scheme of that name for this board";
  case NQ_SAVED: return "the work is saved, and gives no total by itself";
  case NQ_INCOMPLETE: return "the saved count lacks some of its tasks";
  case NQ_BAD_JOURNAL: return "the folder holds no journal that fits this count";
  case NQ_SYSTEM_ERROR: return "the system refused a request, such as to read or write a file";
  }
  return "unknown status";
}

const char *nq_engine_at(int index, const char **summary) {
  for (int i = 0; nq_engines[i]; i++) {
    if (i != index) continue;
    if (summary) *summary = nq_engines[i]->summary;
    return nq_engines[i]->name;
  }
  return NULL;
}

const char *nq_kernel_at(int index, int *runs) {
  if (index < 0 || index >= NQ_KERNELS) return NULL;
  if (runs) *runs = nq_kernel_is_supported((nq_kernel)index);
  return nq_kernel_name((nq_kernel)index);
}
