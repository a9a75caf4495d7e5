// Writes JSON to standard output, one outermost value to a line. It puts in the commas. A value's
// name is NULL unless the value is a member of an object.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

void json_begin_object(const char *name);
void json_end_object(void);
void json_begin_array(const char *name);
void json_end_array(void);

void json_null(const char *name);
void json_bool(const char *name, bool value);
void json_integer(const char *name, uint64_t value);

// With six significant digits, or as null if it is not finite.
void json_number(const char *name, double value);

// With nine significant digits, so that one task among millions still shows.
void json_fraction(const char *name, double fraction);

// To the microsecond, or as null if it is negative, which means unknown.
void json_seconds(const char *name, double seconds);

// An empty text means that the value was not recorded, so it is written as null.
void json_text(const char *name, const char *text);

// As a string of digits, since many readers round a number that is past 2^53.
void json_count(const char *name, nq_uint128 count);
