// What the tests of saved counts share.
#pragma once

#include "nqueens.h"

// cmocka's set-up and tear-down: the test runs in an empty folder, which is then removed whole.
int enter_new_folder(void **state);
int leave_and_remove_folder(void **state);

#define test_in_new_folder(test)                                                                   \
  cmocka_unit_test_setup_teardown(test, enter_new_folder, leave_and_remove_folder)

typedef struct {
  int count;
  nq_status last_status;
  char last_text[1024];
} notebook;

// Options for one thread, whose notes go to the notebook.
nq_options options_noting(notebook *notes);
