// Quantities as people read them. Pass `.text` straight to printf.
#pragma once

#include <stdint.h>

typedef struct {
  char text[32];
} phrase;

phrase duration_phrase(double seconds); // "0.35 s", "12 min", "3.4 years"
phrase size_phrase(double bytes);       // "512 MiB", rounded up
// "12.34%". It is rounded down, so that only finished work shows as "100.00%".
phrase share_phrase(double fraction);
phrase date_phrase(int64_t seconds); // since 1970, as "2026-12-26T09:00:00Z"; empty for 0
