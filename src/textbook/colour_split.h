// Counting by the colour identity alone, with none of the split engine's code.
#pragma once

#include <stdint.h>

// A larger board has more diagonals than a 32-bit set can name.
enum { LARGEST_SPLIT = 16 };

// The number of solutions. Adds the one-colour placements that it visits to `nodes`.
uint64_t count_by_colours(int n, uint64_t *nodes);
