// Which build this is, and what it runs on.
#pragma once

#include <stdbool.h>

enum { NQ_TEXT_SIZE = 128 };

// Each text is at least one character long.
typedef struct {
  char machine[NQ_TEXT_SIZE], cpu[NQ_TEXT_SIZE], commit[NQ_TEXT_SIZE], compiler[NQ_TEXT_SIZE];
} nq_provenance;

// Unlike iscntrl, this owes nothing to the caller's locale.
static inline bool nq_is_control(char c) { return (unsigned char)c < ' ' || c == '\x7f'; }

// The machine has the given name, or its host name if that is NULL. No other text holds a character
// that JSON would have to escape.
nq_provenance nq_provenance_here(const char *machine);
