#include "audit/roster.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(NQ_TEXT_SIZE <= sizeof(nq_text), "a header's texts must fit those of the evidence");

#define COPY(to, text) snprintf(to, sizeof(nq_text), "%s", text)

static bool add_setup(nq_machine *machine, const nq_journal_header *header) {
  if (!header->version) return true;
  nq_setup setup = {0};
  COPY(setup.cpu, header->provenance.cpu);
  COPY(setup.program, header->program);
  COPY(setup.commit, header->provenance.commit);
  COPY(setup.compiler, header->provenance.compiler);
  COPY(setup.kernel, header->kernel);
  COPY(setup.route, header->route);
  for (size_t i = 0; i < machine->setup_count; i++)
    if (memcmp(&machine->setups[i], &setup, sizeof setup) == 0) return true;
  nq_setup *setups = realloc(machine->setups, (machine->setup_count + 1) * sizeof *setups);
  if (!setups) return false;
  setups[machine->setup_count++] = setup;
  machine->setups = setups;
  return true;
}

static bool is_same_run(const nq_journal_header *a, const nq_journal_header *b) {
  return a->run == b->run && a->began == b->began && strcmp(a->kernel, b->kernel) == 0 &&
         strcmp(a->provenance.machine, b->provenance.machine) == 0;
}

nq_machine *nq_roster_find(nq_roster *roster, const nq_journal_header *header) {
  if (roster->count && is_same_run(header, &roster->last_header))
    return &roster->machines[roster->last_machine];
  size_t at = 0;
  while (at < roster->count && strcmp(roster->machines[at].name, header->provenance.machine) != 0)
    at++;
  if (at == roster->count) {
    nq_machine *machines = realloc(roster->machines, (at + 1) * sizeof *machines);
    if (!machines) return NULL;
    machines[at] = (nq_machine){0};
    COPY(machines[at].name, header->provenance.machine);
    roster->machines = machines;
    roster->count++;
  }
  roster->last_header = *header;
  roster->last_machine = at;
  return add_setup(&roster->machines[at], header) ? &roster->machines[at] : NULL;
}

static int by_name(const void *a, const void *b) {
  const char *first = ((const nq_machine *)a)->name, *second = ((const nq_machine *)b)->name;
  return *first && *second ? strcmp(first, second) : !*first - !*second;
}

nq_machines nq_roster_finish(nq_roster *roster) {
  if (roster->count) qsort(roster->machines, roster->count, sizeof *roster->machines, by_name);
  return (nq_machines){roster->machines, roster->count};
}

void nq_machines_free(nq_machines machines) {
  for (size_t i = 0; i < machines.count; i++) free(machines.at[i].setups);
  free(machines.at);
}
