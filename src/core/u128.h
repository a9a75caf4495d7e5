// 128-bit totals: the compiler's type inside the library, two words at its boundary.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

__extension__ typedef unsigned __int128 nq_u128;

static inline nq_uint128 nq_to_words(nq_u128 value) {
  return (nq_uint128){.low = (uint64_t)value, .high = (uint64_t)(value >> 64)};
}

static inline nq_u128 nq_from_words(nq_uint128 words) {
  return (nq_u128)words.high << 64 | words.low;
}

// False unless the whole of `text` is decimal digits whose value fits.
bool nq_parse_decimal(const char *text, nq_u128 *value);

// The value in decimal, in a buffer that lasts as long as the enclosing braces.
#define NQ_DECIMAL(value) nq_decimal(nq_to_words(value), (char[NQ_DECIMAL_SIZE]){0})
