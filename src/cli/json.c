#include "cli/json.h"

#include "cli/quoting.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static int depth;
static bool follows_value;

static void begin_value(const char *name) {
  if (follows_value) putchar(',');
  if (name) printf("\"%s\":", name);
  follows_value = true;
}

static void begin_group(const char *name, char bracket) {
  begin_value(name);
  putchar(bracket);
  follows_value = false;
  depth++;
}

static void end_group(char bracket) {
  assert(depth > 0);
  putchar(bracket);
  follows_value = --depth > 0;
  if (!depth) putchar('\n');
}

void json_begin_object(const char *name) { begin_group(name, '{'); }
void json_end_object(void) { end_group('}'); }
void json_begin_array(const char *name) { begin_group(name, '['); }
void json_end_array(void) { end_group(']'); }

void json_null(const char *name) {
  begin_value(name);
  fputs("null", stdout);
}

void json_bool(const char *name, bool value) {
  begin_value(name);
  fputs(value ? "true" : "false", stdout);
}

void json_integer(const char *name, uint64_t value) {
  begin_value(name);
  printf("%" PRIu64, value);
}

void json_number(const char *name, double value) {
  begin_value(name);
  printf(isfinite(value) ? "%.6g" : "null", value);
}

void json_fraction(const char *name, double fraction) {
  begin_value(name);
  printf("%.9g", fraction);
}

void json_seconds(const char *name, double seconds) {
  begin_value(name);
  printf(seconds >= 0 ? "%.6f" : "null", seconds);
}

void json_text(const char *name, const char *text) {
  begin_value(name);
  if (*text)
    print_json_string(text);
  else
    fputs("null", stdout);
}

void json_count(const char *name, nq_uint128 count) {
  json_text(name, nq_decimal(count, (char[NQ_DECIMAL_SIZE]){0}));
}
