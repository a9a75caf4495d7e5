// Locks that do nothing: the race that `make test-threads` plants, to show that it would see one.
#include <pthread.h>

int __wrap_pthread_mutex_lock(pthread_mutex_t *lock) { return 0; }
int __wrap_pthread_mutex_unlock(pthread_mutex_t *lock) { return 0; }
