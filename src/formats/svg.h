// Solutions as a picture: a sheet of boards.
#pragma once

#include "nqueens.h"

#include <stdio.h>

// The path of a queen that fills a square of side 1.
#define QUEEN_OUTLINE "M.26 .72 .12 .26 .35 .5 .5 .14 .65 .5 .88 .26 .74 .72zM.24 .77h.52v.1h-.52z"

enum { MOST_ON_A_SHEET = 1000 };

typedef struct {
  int n, count;
  int columns[MOST_ON_A_SHEET][NQ_MAX_N];
} sheet;

void write_svg(FILE *file, const sheet *sheet);
