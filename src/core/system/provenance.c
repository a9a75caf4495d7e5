#include "core/system/provenance.h"

#include "util/system.h"

#include <stdio.h>
#include <sys/utsname.h>

// The Makefile gives the commit to this file alone, so that a new one recompiles nothing else.
#ifndef NQ_COMMIT
#define NQ_COMMIT "unknown"
#endif

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void copy_text(char to[NQ_TEXT_SIZE], const char *text) {
  snprintf(to, NQ_TEXT_SIZE, "%.*s", NQ_TEXT_SIZE - 1, *text ? text : "unknown");
}

nq_provenance nq_provenance_here(const char *machine) {
  nq_provenance here = {.commit = NQ_COMMIT};
  struct utsname system = {0};
  uname(&system);
  copy_text(here.machine, machine ? machine : system.nodename);
  copy_text(here.compiler, COMPILER);
  nq_read_cpu_name(here.cpu, sizeof here.cpu);
  if (!*here.cpu) copy_text(here.cpu, system.machine);
  return here;
}
