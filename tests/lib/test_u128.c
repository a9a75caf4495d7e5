// 128-bit numbers to and from decimal.
#include "support/support.h"

static void values_at_the_edges_are_written_and_read(void **state) {
  static const struct {
    nq_uint128 words;
    const char *decimal;
  } cases[] = {
      {{0, 0}, "0"},
      {{10, 0}, "10"},
      {{UINT64_MAX, 0}, "18446744073709551615"},
      {{0, 1}, "18446744073709551616"},
      {{0x6bc75e2d63100000, 5}, "100000000000000000000"},
      {{0, UINT64_C(1) << 63}, "170141183460469231731687303715884105728"},
      {{UINT64_MAX, UINT64_MAX}, "340282366920938463463374607431768211455"},
  };
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    char text[NQ_DECIMAL_SIZE];
    assert_ptr_equal(nq_decimal(cases[i].words, text), text);
    assert_string_equal(text, cases[i].decimal);
    nq_u128 value;
    assert_true(nq_parse_decimal(cases[i].decimal, &value));
    assert_int_equal(nq_to_words(value).low, cases[i].words.low);
    assert_int_equal(nq_to_words(value).high, cases[i].words.high);
  }
}

static void values_of_every_width_come_back(void **state) {
  uint64_t random = 1;
  for (int trial = 0; trial < 128 * 16; trial++) {
    const nq_u128 high = nq_random(&random);
    const nq_u128 value = (high << 64 | nq_random(&random)) >> trial % 128;
    nq_u128 read;
    assert_true(nq_parse_decimal(NQ_DECIMAL(value), &read));
    assert_true(read == value);
  }
}

static void anything_but_digits_that_fit_is_refused(void **state) {
  static const char *const malformed[] = {"", " 1", "1 ", "+1", "-1", "1x", "0x1", "1.0", "/", ":"};
  nq_u128 value;
  for (size_t i = 0; i < NQ_LENGTH(malformed); i++)
    assert_false(nq_parse_decimal(malformed[i], &value));
  assert_false(nq_parse_decimal("340282366920938463463374607431768211456", &value)); // in the sum
  assert_false(nq_parse_decimal("340282366920938463463374607431768211460", &value)); // the product
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_at_the_edges_are_written_and_read),
      cmocka_unit_test(values_of_every_width_come_back),
      cmocka_unit_test(anything_but_digits_that_fit_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
