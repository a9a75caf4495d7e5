// Debian builds GCC's OpenMP runtime only for glibc. These let its static copy link with musl.
#include <errno.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
long __sysconf(int name) { return sysconf(name); }

// Only OMP_PROC_BIND and OMP_PLACES lead here.
int pthread_attr_setaffinity_np(void *attributes, size_t size, const void *cpus) { return ENOSYS; }
