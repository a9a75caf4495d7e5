#include "cli/settings.h"

#include "api/engines.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option engine_option = {"engine", "NAME", "the method (default: auto, the fastest)"};
const option kernel_option = {"kernel", "NAME",
                              "auto (the default), portable, avx2, avx512 or neon"};
const option threads_option = {"threads", "T", "default: all that the process may use"};
const option memory_option = {"memory", "SIZE",
                              "a cap, such as 512M or 8G (default: 75% of what is allowed)"};
const option json_option = {"json", NULL, "write one JSON object a line"};

const char *supported_kernels(void) {
  static char names[64];
  *names = '\0';
  for (nq_kernel kernel = 0; kernel < NQ_KERNELS; kernel++)
    if (nq_kernel_is_supported(kernel)) append_name(names, sizeof names, nq_kernel_name(kernel));
  return names;
}

void explain_engines(void) {
  puts("\nEngines:");
  for (const nq_engine *const *engine = nq_engines; *engine; engine++)
    printf("  %-18s %s\n", (*engine)->name, (*engine)->summary);
}

static const char *checked_engine(const char *name) {
  if (!name || strcmp(name, "auto") == 0) return NULL;
  if (nq_engine_named(name)) return name;
  char names[256] = "auto";
  for (const nq_engine *const *engine = nq_engines; *engine; engine++)
    append_name(names, sizeof names, (*engine)->name);
  fail(EXIT_BAD_INPUT, "unknown engine '%s'; the engines are %s", name, names);
}

static const char *checked_kernel(const char *name) {
  nq_kernel kernel;
  const nq_status status = nq_kernel_find(name, &kernel);
  if (status == NQ_OK) return name;
  fail(EXIT_BAD_INPUT, "%s kernel '%s'; this CPU can run %s",
       status == NQ_UNKNOWN_KERNEL ? "unknown" : "unsupported", name, supported_kernels());
}

// A number, and then perhaps K, M, G or T (powers of 1024) and B or iB, in either case.
static uint64_t parse_size(const char *text) {
  static const char units[] = "KMGT";
  char *rest;
  double bytes = strtod(text, &rest);
  const bool is_decimal = rest == text + strspn(text, "0123456789.");
  rest += *rest == ' ';
  const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
  if (unit) {
    bytes *= (double)(UINT64_C(1024) << 10 * (unit - units));
    rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
  }
  if (!is_decimal || (*rest && strcasecmp(rest, "B") != 0) || bytes < 1 || bytes >= 0x1p63)
    fail(EXIT_BAD_INPUT, "--memory must be a size above zero, such as 512M or 1.5G, not '%s'",
         text);
  return (uint64_t)bytes;
}

nq_options read_settings(const arguments *arguments) {
  nq_options options = NQ_OPTIONS_INIT;
  options.engine = checked_engine(option_text(arguments, &engine_option));
  options.kernel = checked_kernel(option_text(arguments, &kernel_option));
  options.threads = (int)option_number(arguments, &threads_option, 1, NQ_MAX_THREADS, 0);
  const char *memory = option_text(arguments, &memory_option);
  if (memory) options.memory_bytes = parse_size(memory);
  return options;
}
