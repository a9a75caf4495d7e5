#include "audit/roster.h"

#include "audit/votes.h"
#include "util/bits.h"
#include "util/grow.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(NQ_TEXT_SIZE <= sizeof(nq_text), "a header's texts must fit those of the evidence");

#define COPY(to, text) snprintf(to, sizeof(nq_text), "%s", text)

// ---- Setups ----

// An nq_setup lies in callers' arrays, and so cannot grow. What each has to say of its GPUs follows
// the last of them, in the same allocation.
static nq_gpu_use *gpu_uses_of(const nq_machine *machine) {
  return (nq_gpu_use *)(machine->setups + machine->setup_count);
}

const nq_gpu_use *nq_gpu_of_setup(const nq_machine *machine, size_t setup) {
  return machine && setup < machine->setup_count ? &gpu_uses_of(machine)[setup] : NULL;
}

static nq_setup setup_of(const nq_journal_header *header) {
  nq_setup setup = {0};
  COPY(setup.cpu, header->provenance.cpu);
  COPY(setup.program, header->program);
  COPY(setup.commit, header->provenance.commit);
  COPY(setup.compiler, header->provenance.compiler);
  COPY(setup.kernel, header->kernel);
  COPY(setup.route, header->route);
  return setup;
}

// Its index, or the number of setups if the machine does not have it.
static size_t find_setup(const nq_machine *machine, const nq_journal_header *header) {
  const nq_setup setup = setup_of(header);
  size_t i = 0;
  while (i < machine->setup_count && (memcmp(&machine->setups[i], &setup, sizeof setup) != 0 ||
                                      strcmp(gpu_uses_of(machine)[i].name, header->gpu) != 0))
    i++;
  return i;
}

static bool add_setup(nq_machine *machine, const nq_journal_header *header) {
  const size_t count = machine->setup_count;
  if (!header->version || find_setup(machine, header) < count) return true;
  nq_setup *setups = nq_with_room(machine->setups, count, sizeof(nq_setup) + sizeof(nq_gpu_use));
  if (!setups) return false;
  machine->setups = setups;
  machine->setup_count++;
  nq_gpu_use *uses = memmove(gpu_uses_of(machine), setups + count, count * sizeof *uses);
  setups[count] = setup_of(header);
  uses[count] = (nq_gpu_use){0};
  COPY(uses[count].name, header->gpu);
  return true;
}

// ---- Machines ----

static bool is_same_run(const nq_journal_header *a, const nq_journal_header *b) {
  return a->run == b->run && a->began == b->began && strcmp(a->kernel, b->kernel) == 0 &&
         strcmp(a->provenance.machine, b->provenance.machine) == 0;
}

// The slot that holds the name, or the empty one where it belongs.
static size_t *slot_of(const nq_roster *roster, const char *name) {
  for (uint64_t hash = nq_machine_key(name) >> 1;; hash++) {
    size_t *slot = &roster->slots[hash % (2 * roster->capacity)];
    if (!*slot || strcmp(roster->machines[*slot - 1].name, name) == 0) return slot;
  }
}

static bool grow(nq_roster *roster) {
  const size_t capacity = 2 * roster->capacity + 1;
  nq_machine *machines = realloc(roster->machines, capacity * sizeof *machines);
  if (!machines) return false;
  roster->machines = machines;
  size_t *slots = calloc(2 * capacity, sizeof *slots);
  if (!slots) return false;
  free(roster->slots);
  roster->slots = slots;
  roster->capacity = capacity;
  for (size_t i = 0; i < roster->count; i++) *slot_of(roster, machines[i].name) = i + 1;
  return true;
}

nq_machine *nq_roster_find(nq_roster *roster, const nq_journal_header *header) {
  if (roster->count && is_same_run(header, &roster->last_header))
    return &roster->machines[roster->last_machine];
  if (roster->count == roster->capacity && !grow(roster)) return NULL;
  size_t *slot = slot_of(roster, header->provenance.machine);
  if (!*slot) {
    nq_machine *added = &roster->machines[roster->count];
    *added = (nq_machine){0};
    COPY(added->name, header->provenance.machine);
    *slot = ++roster->count;
  }
  roster->last_header = *header;
  roster->last_machine = *slot - 1;
  nq_machine *machine = &roster->machines[roster->last_machine];
  return add_setup(machine, header) ? machine : NULL;
}

bool nq_machine_credit(nq_machine *machine, const nq_entry *entry, double share,
                       nq_task_set *credited) {
  if (entry->header->run) {
    const int64_t began = entry->header->began, ended = nq_entry_date(entry);
    if (!machine->first_date || began < machine->first_date) machine->first_date = began;
    machine->last_date = NQ_MAX(machine->last_date, ended);
  }
  machine->core_seconds += (double)entry->record.microseconds / 1e6;
  if (*entry->header->gpu) {
    const size_t setup = find_setup(machine, entry->header);
    if (setup < machine->setup_count)
      gpu_uses_of(machine)[setup].seconds += (double)entry->record.gpu_microseconds / 1e6;
  }
  if (!nq_task_set_add(credited, entry->record.task)) {
    machine->repeats++;
    return false;
  }
  machine->tasks++;
  machine->fraction += share;
  return true;
}

static int by_name(const void *a, const void *b) {
  const char *first = ((const nq_machine *)a)->name, *second = ((const nq_machine *)b)->name;
  return *first && *second ? strcmp(first, second) : !*first - !*second;
}

nq_machines nq_roster_finish(nq_roster *roster) {
  const double ROUNDING = 1e-9; // by which a sum of all the tasks' shares may miss the whole
  for (size_t i = 0; i < roster->count; i++)
    if (roster->machines[i].fraction > 1 - ROUNDING) roster->machines[i].fraction = 1;
  free(roster->slots);
  if (roster->count) qsort(roster->machines, roster->count, sizeof *roster->machines, by_name);
  return (nq_machines){roster->machines, roster->count};
}

void nq_machines_free(nq_machines machines) {
  for (size_t i = 0; i < machines.count; i++) free(machines.at[i].setups);
  free(machines.at);
}
