// The disk is full after $GOOD_SYNCS syncs, and only a sync reveals it.
#include <errno.h>
#include <stdlib.h>

int __wrap_fdatasync(int file) {
  static long syncs;
  const char *good = getenv("GOOD_SYNCS");
  errno = ENOSPC;
  return good && syncs++ < strtol(good, NULL, 10) ? 0 : -1;
}
