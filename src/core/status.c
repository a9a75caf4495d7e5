#include "nqueens.h"

const char *nq_version(void) { return NQ_VERSION; }

const char *nq_status_text(nq_status status) {
  switch (status) {
  case NQ_OK: return "success";
  case NQ_BAD_ARGUMENT: return "an argument is missing or out of range";
  case NQ_UNKNOWN_ENGINE: return "no engine has that name";
  case NQ_UNKNOWN_KERNEL: return "no kernel has that name";
  case NQ_UNSUPPORTED_KERNEL: return "this CPU cannot run that kernel";
  case NQ_STOPPED: return "stopped before the work was complete";
  case NQ_OUT_OF_MEMORY: return "out of memory";
  case NQ_MEMORY_LIMIT: return "the memory limit is too low for this engine and board";
  case NQ_CHECK_FAILED: return "the count failed a check";
  }
  return "unknown status";
}
