#include "core/u128.h"

#include <string.h>

char *nq_decimal(nq_uint128 value, char *text) {
  char *const end = text + NQ_DECIMAL_SIZE;
  char *digits = end;
  nq_u128 rest = nq_from_words(value);
  *--digits = '\0';
  do {
    *--digits = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest);
  return memmove(text, digits, (size_t)(end - digits));
}

bool nq_parse_decimal(const char *text, nq_u128 *value) {
  *value = 0;
  do {
    if (*text < '0' || *text > '9' || __builtin_mul_overflow(*value, 10U, value) ||
        __builtin_add_overflow(*value, (unsigned)(*text - '0'), value))
      return false;
  } while (*++text);
  return true;
}
