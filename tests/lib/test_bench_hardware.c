// What `nqueens bench` reads of the hardware, on made-up file systems.
#include "cli/bench/hardware.h"
#include "support/fake_root.h"
#include "support/support.h"

#define CPUS "sys/devices/system/cpu/"

static void x86_has_a_vendor_family_model_and_stepping(void **state) {
  write_fake_file("proc/cpuinfo", "processor\t: 0\nvendor_id\t: AuthenticAMD\ncpu family\t: 26\n"
                                  "model name\t: AMD EPYC\nmodel\t\t: 2\nstepping\t: 1\n");
  assert_string_equal(read_hardware(fake_root).cpu_id, "AuthenticAMD family 26 model 2 stepping 1");
}

static void arm_has_a_part_number(void **state) {
  write_fake_file("proc/cpuinfo", "processor\t: 0\nCPU implementer\t: 0x41\nCPU architecture: 8\n"
                                  "CPU variant\t: 0x3\nCPU part\t: 0xd0c\nCPU revision\t: 1\n");
  assert_string_equal(read_hardware(fake_root).cpu_id,
                      "implementer 0x41 part 0xd0c variant 0x3 revision 1");
}

static void a_core_counts_once_and_an_offline_cpu_not_at_all(void **state) {
  write_fake_file(CPUS "cpu0/topology/thread_siblings_list", "0,10\n");
  write_fake_file(CPUS "cpu10/topology/thread_siblings_list", "0,10\n");
  write_fake_file(CPUS "cpu11/topology/thread_siblings_list", "11\n");
  write_fake_file(CPUS "cpu12/online", "0\n");
  const hardware found = read_hardware(fake_root);
  assert_int_equal(found.cores, 2);
  assert_int_equal(found.cpus, 3);
}

static void a_cache_needs_a_level_a_type_and_a_size(void **state) {
  write_fake_file(CPUS "cpu0/cache/index0/level", "1\n");
  write_fake_file(CPUS "cpu0/cache/index0/type", "Data\n");
  assert_int_equal(read_hardware(fake_root).caches, 0);
  write_fake_file(CPUS "cpu0/cache/index0/size", "48K\n");
  const hardware found = read_hardware(fake_root);
  assert_int_equal(found.caches, 1);
  assert_string_equal(found.cache->name, "L1d");
  assert_int_equal(found.cache->kibibytes, 48);
  assert_string_equal(found.cpu_id, "");
}

#define IN_FAKE_ROOT(test) cmocka_unit_test_setup_teardown(test, make_fake_root, remove_fake_root)

int main(void) {
  const struct CMUnitTest tests[] = {IN_FAKE_ROOT(x86_has_a_vendor_family_model_and_stepping),
                                     IN_FAKE_ROOT(arm_has_a_part_number),
                                     IN_FAKE_ROOT(a_core_counts_once_and_an_offline_cpu_not_at_all),
                                     IN_FAKE_ROOT(a_cache_needs_a_level_a_type_and_a_size)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
