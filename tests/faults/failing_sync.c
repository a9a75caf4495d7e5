// The disk takes a journal's header, and is then full, which only a sync reveals.
#include <errno.h>

int __wrap_fdatasync(int file) {
  static int calls;
  errno = ENOSPC;
  return calls++ ? -1 : 0;
}
