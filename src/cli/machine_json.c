#include "cli/machine_json.h"

#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/units.h"

#include <inttypes.h>
#include <stdio.h>

void print_text_member(const char *before, const char *name, const char *text) {
  printf("%s\"%s\":", before, name);
  if (*text)
    print_json_string(text);
  else
    fputs("null", stdout);
}

static void print_setups(const nq_machine *machine) {
  fputs(",\"setups\":[", stdout);
  for (size_t i = 0; i < machine->setup_count; i++) {
    const nq_setup *setup = &machine->setups[i];
    print_text_member(i ? ",{" : "{", "cpu", setup->cpu);
    print_text_member(",", "program", setup->program);
    print_text_member(",", "commit", setup->commit);
    print_text_member(",", "compiler", setup->compiler);
    print_text_member(",", "kernel", setup->kernel);
    const nq_gpu_use *gpu = nq_gpu_of_setup(machine, i);
    print_gpu_members(gpu->name, gpu->seconds);
    if (*setup->route) print_text_member(",", "route", setup->route);
    putchar('}');
  }
  putchar(']');
}

void print_machine_members(const nq_machine *machine) {
  print_text_member("", "name", machine->name);
  printf(",\"tasks\":%" PRIu64 ",\"repeats\":%" PRIu64 ",\"fraction\":%.9g,\"core_seconds\":%.6f",
         machine->tasks, machine->repeats, machine->fraction, machine->core_seconds);
  print_text_member(",", "first_date", date_phrase(machine->first_date).text);
  print_text_member(",", "last_date", date_phrase(machine->last_date).text);
  print_setups(machine);
}
