#include "audit/roster.h"

#include "util/bits.h"
#include "util/grow.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(NQ_TEXT_SIZE <= sizeof(nq_text), "a header's texts must fit those of the evidence");

#define COPY(to, text) snprintf(to, sizeof(nq_text), "%s", text)

// ---- What the records under each heading come to ----

typedef struct {
  uint64_t tasks, repeats, audited_tasks, differing;
  double fraction, audited_fraction, confirmed_fraction, core_seconds, gpu_seconds;
  int64_t last_date;
} credit;

static bool plays(const nq_entry *entry, nq_role role, nq_ruling ruling) {
  if (entry->is_spare || entry->is_dropped) return !entry->is_spare && role == NQ_DROPPED;
  return ruling.count && role == (entry->is_recount ? NQ_AUDITORS : NQ_COUNTERS);
}

// True if the record is wrong or in doubt. If the task has an undisputed count, the record is
// compared with that. Otherwise a count is compared with the recounts, a recount with the counts,
// and a dropped record with all the others.
static bool is_contradicted(const nq_entry *entry, nq_entries entries, nq_ruling ruling) {
  if (ruling.count && !nq_is_disputed(ruling))
    return entry->record.numerator != ruling.count->record.numerator;
  NQ_FOR_EACH_ENTRY(other, entries) {
    if (other->record.numerator != entry->record.numerator &&
        (entry->is_dropped || (!other->is_dropped && other->is_recount != entry->is_recount)))
      return true;
  }
  return false;
}

static void credit_task(credit credits[], const nq_ledger *ledger, uint64_t task, nq_role role,
                        double work) {
  const nq_entries entries = nq_entries_of(ledger, task);
  if (entries.first == entries.end) return;
  const nq_ruling ruling = nq_rule_on(ledger, task);
  const double cost = nq_cost_of_task(&ledger->plan->costs, task),
               share = cost > 0 ? cost / work : 0;
  bool is_repeat = false;
  NQ_FOR_EACH_ENTRY(entry, entries) {
    if (!plays(entry, role, ruling)) continue;
    credit *own = &credits[entry->heading];
    own->differing += is_contradicted(entry, entries, ruling);
    own->repeats += is_repeat;
    own->tasks += !is_repeat;
    if (role == NQ_DROPPED) continue;
    const nq_times times = nq_times_of(&entry->record);
    own->core_seconds += times.cpu_seconds;
    own->gpu_seconds += times.gpu_seconds;
    own->last_date = NQ_MAX(own->last_date, nq_date_of(ledger, entry));
    if (is_repeat) continue;
    is_repeat = true;
    own->fraction += share;
    own->audited_tasks += role == NQ_COUNTERS && ruling.is_audited;
    own->audited_fraction += role == NQ_COUNTERS && ruling.is_audited ? share : 0;
    own->confirmed_fraction += nq_is_confirmed(ruling) ? share : 0;
  }
}

// ---- Setups ----

// Callers index arrays of nq_setup, so that struct cannot gain fields. The nq_gpu_use of each setup
// is therefore in a second array, which follows the setups in the same allocation.
static nq_gpu_use *gpu_uses_of(const nq_machine *machine) {
  return (nq_gpu_use *)(machine->setups + machine->setup_count);
}

const nq_gpu_use *nq_gpu_of_setup(const nq_machine *machine, size_t setup) {
  return machine && setup < machine->setup_count ? &gpu_uses_of(machine)[setup] : NULL;
}

// Returns the GPU use of the header's setup, and adds that setup if it is new. NULL if out of
// memory.
static nq_gpu_use *find_setup(nq_machine *machine, const nq_journal_header *header) {
  nq_setup setup = {0};
  COPY(setup.cpu, header->provenance.cpu);
  COPY(setup.program, header->program);
  COPY(setup.commit, header->provenance.commit);
  COPY(setup.compiler, header->provenance.compiler);
  COPY(setup.kernel, header->kernel);
  COPY(setup.route, header->route);
  const size_t count = machine->setup_count;
  for (size_t i = 0; i < count; i++)
    if (memcmp(&machine->setups[i], &setup, sizeof setup) == 0 &&
        strcmp(gpu_uses_of(machine)[i].name, header->gpu) == 0)
      return &gpu_uses_of(machine)[i];

  nq_setup *setups = nq_with_room(machine->setups, count, sizeof(nq_setup) + sizeof(nq_gpu_use));
  if (!setups) return NULL;
  machine->setups = setups;
  machine->setup_count++;
  nq_gpu_use *uses = memmove(gpu_uses_of(machine), setups + count, count * sizeof *uses);
  setups[count] = setup;
  uses[count] = (nq_gpu_use){0};
  COPY(uses[count].name, header->gpu);
  return &uses[count];
}

// ---- Machines ----

// Where the machine of that name is, or belongs.
static size_t place_of(nq_machines machines, const char *name) {
  size_t first = 0;
  for (size_t end = machines.count; first < end;) {
    const size_t middle = (first + end) / 2;
    const char *other = machines.at[middle].name;
    if (*other && (!*name || strcmp(other, name) < 0))
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

// Returns the machine of that name, and adds it if it is new. NULL if out of memory.
static nq_machine *find_machine(nq_machines *machines, const char *name) {
  const size_t place = place_of(*machines, name);
  if (place < machines->count && strcmp(machines->at[place].name, name) == 0)
    return &machines->at[place];
  nq_machine *at = nq_with_room(machines->at, machines->count, sizeof *at);
  if (!at) return NULL;
  machines->at = at;
  memmove(at + place + 1, at + place, (machines->count++ - place) * sizeof *at);
  at[place] = (nq_machine){0};
  COPY(at[place].name, name);
  return &at[place];
}

// Rounding may leave a sum of many shares just short of the whole, or just over it.
static double rounded_up_to(double whole, double sum) {
  return sum > whole * (1 - 1e-9) ? whole : sum;
}

static bool add_credit(nq_machines *machines, const nq_journal_header *header,
                       const credit *credit) {
  nq_machine *machine = find_machine(machines, header->provenance.machine);
  if (!machine) return false;
  machine->tasks += credit->tasks;
  machine->repeats += credit->repeats;
  machine->fraction = rounded_up_to(1, machine->fraction + credit->fraction);
  machine->audited_tasks += credit->audited_tasks;
  machine->audited_fraction += credit->audited_fraction;
  if (machine->audited_tasks == machine->tasks) machine->audited_fraction = machine->fraction;
  machine->differing += credit->differing;
  machine->core_seconds += credit->core_seconds;
  machine->last_date = NQ_MAX(machine->last_date, credit->last_date);
  if (credit->last_date && (!machine->first_date || header->began < machine->first_date))
    machine->first_date = header->began;
  if (!header->version) return true;
  nq_gpu_use *gpu = find_setup(machine, header);
  if (gpu) gpu->seconds += credit->gpu_seconds;
  return gpu;
}

// A dropped machine is listed even if none of its records is here.
static bool is_listed(const nq_heading *heading, const credit *credit, nq_role role) {
  if (role != NQ_DROPPED) return credit->tasks || credit->repeats;
  return heading->header.run && (heading->is_dropped || credit->tasks);
}

static double *confirmed_shares(nq_machines machines, const nq_ledger *ledger,
                                const credit credits[]) {
  double *shares = calloc(machines.count + 1, sizeof *shares);
  for (size_t i = 0; shares && i < ledger->heading_count; i++)
    shares[place_of(machines, ledger->headings[i].header.provenance.machine)] +=
        credits[i].confirmed_fraction;
  for (size_t i = 0; shares && i < machines.count; i++)
    shares[i] = rounded_up_to(machines.at[i].fraction, shares[i]);
  return shares;
}

bool nq_add_machines(nq_machines *machines, const nq_ledger *ledger, nq_role role, double weight,
                     double **confirmed) {
  credit *credits = calloc(ledger->heading_count, sizeof *credits);
  if (!credits) return false;
  const double work = nq_total_cost(&ledger->plan->costs) / weight;
  for (uint64_t task = 0; task < nq_task_total(ledger); task++)
    credit_task(credits, ledger, task, role, work);
  bool has_room = true;
  for (size_t i = 0; i < ledger->heading_count && has_room; i++)
    if (is_listed(&ledger->headings[i], &credits[i], role))
      has_room = add_credit(machines, &ledger->headings[i].header, &credits[i]);
  if (has_room && confirmed) has_room = (*confirmed = confirmed_shares(*machines, ledger, credits));
  free(credits);
  return has_room;
}

void nq_machines_free(nq_machines machines) {
  for (size_t i = 0; i < machines.count; i++) free(machines.at[i].setups);
  free(machines.at);
}
