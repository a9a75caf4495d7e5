// A made-up file system, for code that reads /proc and /sys.
#pragma once

#include <limits.h>

extern char fake_root[PATH_MAX];

// A test's setup and teardown.
int make_fake_root(void **state);
int remove_fake_root(void **state);

// Makes the folders above it too.
void write_fake_file(const char *name, const char *text);
