#include "core/system/allowance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A variable that is unset means no limit, and so does zero, as it does to Slurm.
static double from_environment(const char *name) {
  const char *text = getenv(name);
  const double value = text ? strtod(text, NULL) : 0;
  return value > 0 ? value : INFINITY;
}

// A cluster without control groups may still kill a job that takes more. The variables are in MiB.
static double slurm_allowance(void) {
  const double by_cpus =
      from_environment("SLURM_MEM_PER_CPU") * from_environment("SLURM_CPUS_ON_NODE");
  const double by_gpus =
      from_environment("SLURM_MEM_PER_GPU") * from_environment("SLURM_GPUS_ON_NODE");
  return 0x1p20 * fmin(from_environment("SLURM_MEM_PER_NODE"), fmin(by_cpus, by_gpus));
}

// The number on the file's first line that begins with the key, or NAN.
static double read_number(const char *root, const char *name, const char *key) {
  char line[256];
  snprintf(line, sizeof line, "%s%s", root, name);
  FILE *file = fopen(line, "re");
  if (!file) return NAN;
  double number = NAN;
  while (isnan(number) && fgets(line, sizeof line, file))
    if (strncmp(line, key, strlen(key)) == 0) number = strtod(line + strlen(key), NULL);
  fclose(file);
  return number;
}

// Under strict overcommit a mapping fails unless all of it fits, however little of it is touched.
static double commit_allowance(const char *root) {
  enum { STRICT = 2 };
  if (read_number(root, "/proc/sys/vm/overcommit_memory", "") != STRICT) return INFINITY;
  const double kibibytes = read_number(root, "/proc/meminfo", "CommitLimit:") -
                           read_number(root, "/proc/meminfo", "Committed_AS:");
  return isnan(kibibytes) ? INFINITY : 1024 * fmax(kibibytes, 0);
}

double nq_memory_allowance(const char *root) {
  return fmin(slurm_allowance(), commit_allowance(root));
}
