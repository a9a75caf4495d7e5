// Our own declarations of OpenCL against the headers of Khronos, and the names of devices.
#include "core/gpu/opencl.h"
#include "support/driver.h"
#include "support/saving.h"
#include "support/support.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

static void our_declarations_are_those_of_the_standard(void **state) {
#define SAME_VALUE(name, value) assert_int_equal(NQ_##name, name);
#define SAME_TYPE(result, name, ...)                                                               \
  assert_true(__builtin_types_compatible_p(__typeof__(name), result(__VA_ARGS__)));
  NQ_OPENCL_CONSTANTS(SAME_VALUE)
  NQ_OPENCL_FUNCTIONS(SAME_TYPE)
}

static nq_status choose(const char *kernel, nq_devices *chosen, notebook *notes) {
  const nq_options options = options_noting(notes);
  return nq_choose_devices(kernel, &options, chosen);
}

static void a_name_is_gpu_with_or_without_numbers(void **state) {
  const char *const bad[] = {"gpu:",   "gpu:,",   "gpu:0,",  "gpu:-1", "gpu:+0",
                             "gpu: 0", "gpu:0:1", "gpu:0-1", "gpu:a",  "gpu:0x0"};
  for (size_t i = 0; i < NQ_LENGTH(bad); i++) {
    notebook notes = {0};
    assert_true(nq_names_gpu(bad[i]));
    assert_int_equal(choose(bad[i], &(nq_devices){0}, &notes), NQ_UNKNOWN_KERNEL);
    assert_non_null(strstr(notes.last_text, "gpu:0,2"));
  }
  assert_false(nq_names_gpu("gpus") || nq_names_gpu("auto") || nq_names_gpu(NULL));
}

static void a_missing_device_lists_those_that_there_are(void **state) {
  const char *const missing[] = {"gpu:63", "gpu:0,63", "gpu:64", "gpu:99999999999999999999999"};
  for (size_t i = 0; i < NQ_LENGTH(missing); i++) {
    notebook notes = {0};
    assert_int_equal(choose(missing[i], &(nq_devices){0}, &notes), NQ_UNSUPPORTED_KERNEL);
    assert_true(notes.count >= 3 && strncmp(notes.last_text, "gpu:", 4) == 0);
  }
}

static void devices_are_named_together_and_each_is_used_once(void **state) {
  nq_device *first = test_device(0), *second = test_device(1);
  const nq_device before[] = {*first, *second};
  nq_devices chosen;
  snprintf(first->name, sizeof first->name, "A");
  snprintf(second->name, sizeof second->name, "B");
  assert_int_equal(choose("gpu:1,0,1", &chosen, &(notebook){0}), NQ_OK);
  assert_int_equal(chosen.count, 2);
  assert_string_equal(chosen.name, "A, B");
  *second->name = 'A';
  assert_int_equal(choose("gpu:0,1", &chosen, &(notebook){0}), NQ_OK);
  assert_string_equal(chosen.name, "2 x A");
  memset(first->name, 'C', sizeof first->name - 1);
  assert_int_equal(choose("gpu:0,1", &chosen, &(notebook){0}), NQ_OK);
  assert_string_equal(chosen.name, first->name);

  first->is_gpu = true;
  second->is_gpu = false;
  assert_int_equal(choose("gpu", &chosen, &(notebook){0}), NQ_OK);
  assert_true(chosen.at[0] == first && (chosen.count == 1 || chosen.at[1] != second));
  *first = before[0];
  *second = before[1];
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(our_declarations_are_those_of_the_standard),
      cmocka_unit_test(a_name_is_gpu_with_or_without_numbers),
      cmocka_unit_test(a_missing_device_lists_those_that_there_are),
      cmocka_unit_test(devices_are_named_together_and_each_is_used_once),
  };
  watch_driver();
  return cmocka_run_group_tests(tests, NULL, NULL);
}
