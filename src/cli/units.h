// Quantities as people read them. Pass `.text` straight to printf.
#pragma once

typedef struct {
  char text[32];
} phrase;

phrase duration_phrase(double seconds); // "0.35 s", "12 min", "3.4 years"
phrase size_phrase(double bytes);       // "512 MiB", rounded up
phrase share_phrase(double fraction); // "12.34%", rounded down so that only the whole is "100.00%"
