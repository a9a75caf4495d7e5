#include "cli/report/labels.h"

#include "cli/messages.h"
#include "cli/quoting.h"
#include "util/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char **numbered; // names, sorted and each once; NULL if the page gives the names
static size_t count;

static int by_name(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void choose_labels(const nq_evidence *evidence, bool wants_names) {
  if (wants_names) return;
  const nq_machines roles[] = {evidence->counters, evidence->auditors, evidence->dropped};
  numbered = calloc(roles[0].count + roles[1].count + roles[2].count + 1, sizeof *numbered);
  if (!numbered) fail(EXIT_SYSTEM_ERROR, "%s", nq_status_text(NQ_OUT_OF_MEMORY));
  size_t names = 0;
  for (size_t role = 0; role < NQ_LENGTH(roles); role++)
    for (size_t i = 0; i < roles[role].count; i++)
      if (*roles[role].at[i].name) numbered[names++] = roles[role].at[i].name;
  qsort(numbered, names, sizeof *numbered, by_name);
  for (size_t i = 0; i < names; i++)
    if (!count || strcmp(numbered[count - 1], numbered[i]) != 0) numbered[count++] = numbered[i];
}

void free_labels(void) { free(numbered); }

void print_label(const nq_machine *machine) {
  const char *name = machine->name;
  if (*name && numbered) {
    const char **found = bsearch(&name, numbered, count, sizeof *numbered, by_name);
    printf("machine %td", found - numbered + 1);
  } else {
    print_markdown_text(*name ? name : "(not recorded)");
  }
}
