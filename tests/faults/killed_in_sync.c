// The process is killed at its first sync, when only part of the file has been written.
#include <signal.h>
#include <unistd.h>

int __wrap_fdatasync(int file) { return ftruncate(file, 100) || raise(SIGKILL); }
