// Solutions as a picture: a sheet of boards.
#pragma once

#include "nqueens.h"

#include <stdio.h>

enum { MOST_ON_A_SHEET = 1000 };

typedef struct {
  int n, count;
  int columns[MOST_ON_A_SHEET][NQ_MAX_N];
} sheet;

void write_svg(FILE *file, const sheet *sheet);
