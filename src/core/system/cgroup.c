#include "core/system/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The number in a file's first or second field. No file, "max" and -1 all mean no limit.
static double read_limit(const char *folder, const char *name, int field) {
  char path[2 * PATH_MAX], fields[2][32] = {"", ""};
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "re");
  if (!file) return INFINITY;
  const int found = fscanf(file, "%31s %31s", fields[0], fields[1]);
  fclose(file);
  const double value = found > field ? strtod(fields[field], NULL) : 0;
  return value > 0 ? value : INFINITY;
}

static void lower(double *limit, double value) {
  if (value > 0 && value < *limit) *limit = value;
}

// For each resource, version 2's files come first and then version 1's. Past memory.high a process
// is not killed, but slowed to a crawl.
static void apply_group(nq_cgroup_limits *limits, const char *folder) {
  lower(&limits->cpus, read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1));
  lower(&limits->cpus,
        read_limit(folder, "cpu.cfs_quota_us", 0) / read_limit(folder, "cpu.cfs_period_us", 0));
  lower(&limits->memory_bytes, read_limit(folder, "memory.max", 0));
  lower(&limits->memory_bytes, read_limit(folder, "memory.high", 0));
  lower(&limits->memory_bytes, read_limit(folder, "memory.limit_in_bytes", 0));
}

// A line is "id:controllers:path". Every ancestor's limit binds too.
static void apply_line(nq_cgroup_limits *limits, const char *root, char *line) {
  strsep(&line, ":");
  const char *controllers = strsep(&line, ":");
  char *path = strsep(&line, "\n");
  if (!path || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
    return;
  for (char *end = strchr(path, '\0'); end; end = strrchr(path, '/')) {
    char folder[PATH_MAX];
    *end = '\0';
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
    apply_group(limits, folder);
  }
}

nq_cgroup_limits nq_cgroup_read(const char *root) {
  nq_cgroup_limits limits = {INFINITY, INFINITY};
  char line[PATH_MAX];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *groups = fopen(line, "re");
  if (!groups) return limits;
  while (fgets(line, sizeof line, groups)) apply_line(&limits, root, line);
  fclose(groups);
  return limits;
}
