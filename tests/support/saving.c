#include "support/saving.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int enter_new_folder(void **state) {
  static char folder[64];
  snprintf(folder, sizeof folder, "%s/nqueens-test-XXXXXX", P_tmpdir);
  *state = folder;
  return !mkdtemp(folder) || chdir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  return remove(path);
}

int leave_and_remove_folder(void **state) {
  return chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void take_note(nq_status status, const char *text, void *context) {
  notebook *notes = context;
  notes->count++;
  notes->last_status = status;
  snprintf(notes->last_text, sizeof notes->last_text, "%s", text);
}

nq_options options_noting(notebook *notes) {
  *notes = (notebook){0};
  return (nq_options){
      .size = sizeof(nq_options), .threads = 1, .note = take_note, .context = notes};
}
