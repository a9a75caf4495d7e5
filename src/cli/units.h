// Quantities as people read them. Pass `.text` straight to printf.
#pragma once

#include <stdint.h>

typedef struct {
  char text[32];
} phrase;

phrase duration_phrase(double seconds); // "0.35 s", "12 min", "3.4 years"
phrase size_phrase(double bytes);       // "512 MiB", rounded up
phrase share_phrase(double fraction); // "12.34%", rounded down so that only the whole is "100.00%"
phrase date_phrase(int64_t seconds);  // since 1970, as "2026-12-26T09:00:00Z"; empty for 0
