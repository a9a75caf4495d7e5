#include "support/fake_root.h"

#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char fake_root[PATH_MAX];

int make_fake_root(void **state) {
  snprintf(fake_root, sizeof fake_root, "%s/nqueens-XXXXXX", P_tmpdir);
  return !mkdtemp(fake_root);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  return remove(path);
}

int remove_fake_root(void **state) {
  return nftw(fake_root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_fake_file(const char *name, const char *text) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", fake_root, name);
  for (char *slash = path + strlen(fake_root); (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(path, 0700);
  }
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  assert_int_equal(fclose(file), 0);
}
