// Control groups on made-up file systems, and the defaults that follow from their limits.
#include "core/system/allowance.h"
#include "core/system/resources.h"
#include "support/fake_root.h"
#include "support/support.h"

#include <limits.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GROUPS "sys/fs/cgroup/"

static void assert_limits(double cpus, double memory_bytes) {
  const nq_cgroup_limits limits = nq_cgroup_read(fake_root);
  if (limits.cpus != cpus || limits.memory_bytes != memory_bytes)
    fail_msg("read %g CPUs and %g bytes, not %g and %g", limits.cpus, limits.memory_bytes, cpus,
             memory_bytes);
}

static void version_2_takes_the_lowest_of_all_ancestors(void **state) {
  write_fake_file("proc/self/cgroup", "0::/slurm/job: 7/step\n");
  write_fake_file(GROUPS "slurm/job: 7/step/cpu.max", "max 100000\n");
  write_fake_file(GROUPS "slurm/job: 7/step/memory.max", "max\n");
  write_fake_file(GROUPS "slurm/job: 8/cpu.max", "1000 100000\n");
  assert_limits(INFINITY, INFINITY);
  write_fake_file(GROUPS "slurm/job: 7/cpu.max", "150000 100000\n");
  write_fake_file(GROUPS "slurm/job: 7/memory.max", "17179869184\n");
  assert_limits(1.5, 0x1p34);
  write_fake_file(GROUPS "slurm/cpu.max", "400000 50000\n");
  write_fake_file(GROUPS "slurm/memory.max", "8589934592\n");
  assert_limits(1.5, 0x1p33);
  write_fake_file(GROUPS "slurm/job: 7/step/memory.high", "4294967296\n");
  assert_limits(1.5, 0x1p32);
}

static void version_1_has_a_tree_for_each_controller(void **state) {
  write_fake_file("proc/self/cgroup", "9:pids:/other\n5:memory:/m\n3:cpu,cpuacct:/c\n0::/\n");
  write_fake_file(GROUPS "cpu,cpuacct/c/cpu.cfs_period_us", "100000\n");
  write_fake_file(GROUPS "cpu,cpuacct/c/cpu.cfs_quota_us", "-1\n");
  write_fake_file(GROUPS "memory/other/memory.limit_in_bytes", "4096\n");
  assert_limits(INFINITY, INFINITY);
  write_fake_file(GROUPS "cpu,cpuacct/c/cpu.cfs_quota_us", "250000\n");
  write_fake_file(GROUPS "memory/m/memory.limit_in_bytes", "1073741824\n");
  assert_limits(2.5, 0x1p30);
}

// The path is the host's, or "/" in a namespace, and the group itself is mounted at the top.
static void a_container_sees_its_group_at_the_top(void **state) {
  write_fake_file(GROUPS "cpu.max", "50000 100000\n");
  write_fake_file(GROUPS "memory/memory.limit_in_bytes", "1048576\n");
  write_fake_file("proc/self/cgroup", "0::/\n");
  assert_limits(0.5, INFINITY);
  write_fake_file("proc/self/cgroup", "4:memory:/docker/3f9a");
  assert_limits(INFINITY, 0x1p20);
}

static void missing_and_malformed_files_set_no_limit(void **state) {
  assert_limits(INFINITY, INFINITY);
  write_fake_file("proc/self/cgroup", "\nnonsense\n1:cpu\n0::/\n");
  static const char *const texts[] = {"", "\n", "lots of", "0 0", "-5 100000", "max"};
  for (size_t i = 0; i < NQ_LENGTH(texts); i++) {
    write_fake_file(GROUPS "cpu.max", texts[i]);
    write_fake_file(GROUPS "memory.max", texts[i]);
    assert_limits(INFINITY, INFINITY);
  }
  write_fake_file(GROUPS "cpu.max", "50000"); // no period
  assert_limits(INFINITY, INFINITY);
}

static int threads_for(double cpus) {
  return nq_default_threads((nq_cgroup_limits){cpus, INFINITY});
}

static void the_quota_caps_the_threads_unless_they_are_set(void **state) {
  const int processors = omp_get_num_procs();
  unsetenv("OMP_NUM_THREADS");
  assert_int_equal(threads_for(0.01), 1);
  assert_int_equal(threads_for(1), 1);
  assert_int_equal(threads_for(1.5), NQ_MIN(2, processors));
  assert_int_equal(threads_for(INFINITY), processors);
  setenv("OMP_NUM_THREADS", "5", true);
  assert_int_equal(threads_for(1), 5);
  setenv("OMP_NUM_THREADS", "4294967301", true);
  assert_int_equal(threads_for(1), 1);
}

// The runtime reads OMP_THREAD_LIMIT only as it starts.
static int thread_limit = INT_MAX;
int __wrap_omp_get_thread_limit(void) { return thread_limit; }

static void the_thread_limit_caps_every_default(void **state) {
  thread_limit = 1;
  unsetenv("OMP_NUM_THREADS");
  assert_int_equal(threads_for(INFINITY), 1);
  thread_limit = 3;
  setenv("OMP_NUM_THREADS", "5", true);
  assert_int_equal(threads_for(INFINITY), 3);
  thread_limit = INT_MAX;
}

static void memory_is_three_quarters_of_the_lower_limit(void **state) {
  assert_int_equal(nq_default_memory((nq_cgroup_limits){1, 4000}, 1), 3000);
  const uint64_t from_ram = nq_default_memory((nq_cgroup_limits){1, INFINITY}, 1);
  assert_in_range(from_ram, 1 << 26, UINT64_C(1) << 50);
  assert_int_equal(nq_default_memory((nq_cgroup_limits){1, 0x1p63}, 1),
                   from_ram); // version 1's "none"
}

extern __typeof__(nq_cgroup_read) __real_nq_cgroup_read;
nq_cgroup_limits __wrap_nq_cgroup_read(const char *root) {
  return __real_nq_cgroup_read(fake_root);
}

static nq_status count_in_group(int n, const char *engine, nq_result *result) {
  const nq_board board = empty_board(n);
  const nq_options options = {.size = sizeof options, .engine = engine};
  *result = (nq_result)NQ_RESULT_INIT;
  return nq_count(&board, &options, result);
}

// A thread remembers its limits for a second, so no other test here may count.
static void all_but_tiny_counts_obey_their_group(void **state) {
  unsetenv("OMP_NUM_THREADS");
  write_fake_file("proc/self/cgroup", "0::/\n");
  write_fake_file(GROUPS "cpu.max", "100000 100000\n");
  write_fake_file(GROUPS "memory.high", "65536\n");
  nq_result result;
  assert_int_equal(count_in_group(10, "bitboard", &result), NQ_OK);
  assert_int_equal(result.threads, 1);
  assert_int_equal(count_in_group(10, "split", &result), NQ_MEMORY_LIMIT);
  assert_int_equal(count_in_group(9, "split", &result), NQ_OK);
}

#define test_in_root(test) cmocka_unit_test_setup_teardown(test, make_fake_root, remove_fake_root)

static void a_slurm_job_keeps_to_its_memory_without_a_control_group(void **state) {
  const char *const names[] = {"SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU", "SLURM_CPUS_ON_NODE",
                               "SLURM_MEM_PER_GPU", "SLURM_GPUS_ON_NODE"};
  for (size_t i = 0; i < NQ_LENGTH(names); i++) unsetenv(names[i]);
  setenv("SLURM_MEM_PER_NODE", "0", 1); // the whole node
  assert_true(isinf(nq_memory_allowance(fake_root)));
  setenv("SLURM_MEM_PER_NODE", "4096", 1);
  assert_true(nq_memory_allowance(fake_root) == 0x1p32);
  setenv("SLURM_MEM_PER_CPU", "512", 1);
  setenv("SLURM_CPUS_ON_NODE", "4", 1);
  assert_true(nq_memory_allowance(fake_root) == 0x1p31);
  setenv("SLURM_MEM_PER_GPU", "512", 1);
  setenv("SLURM_GPUS_ON_NODE", "2", 1);
  assert_true(nq_memory_allowance(fake_root) == 0x1p30);
  for (size_t i = 0; i < NQ_LENGTH(names); i++) unsetenv(names[i]);
}

static void strict_overcommit_allows_only_what_is_left_to_commit(void **state) {
  write_fake_file("proc/meminfo",
                  "MemTotal: 9000 kB\nCommitLimit:    3072 kB\nCommitted_AS: 1024 kB\n");
  write_fake_file("proc/sys/vm/overcommit_memory", "0\n");
  assert_true(isinf(nq_memory_allowance(fake_root)));
  write_fake_file("proc/sys/vm/overcommit_memory", "2\n");
  assert_true(nq_memory_allowance(fake_root) == 0x1p21);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      test_in_root(version_2_takes_the_lowest_of_all_ancestors),
      test_in_root(version_1_has_a_tree_for_each_controller),
      test_in_root(a_container_sees_its_group_at_the_top),
      test_in_root(missing_and_malformed_files_set_no_limit),
      test_in_root(a_slurm_job_keeps_to_its_memory_without_a_control_group),
      test_in_root(strict_overcommit_allows_only_what_is_left_to_commit),
      cmocka_unit_test(the_quota_caps_the_threads_unless_they_are_set),
      cmocka_unit_test(the_thread_limit_caps_every_default),
      cmocka_unit_test(memory_is_three_quarters_of_the_lower_limit),
      test_in_root(all_but_tiny_counts_obey_their_group),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
