#include "formats/csplib.h"

#include "util/bits.h"

enum { SIZE, NUMDIAGS, BLOCKS, INIT, DIAGS, NAMES };
static const char *const names[NAMES] = {"n", "numdiags", "blocks", "init", "diags"};

// The size may come last, so the pairs are held against it at the end.
typedef struct {
  long line[NAMES];      // of each statement, or 0
  int number[NAMES];     // its value, or the length of its list
  uint64_t diagonals[2]; // differences, and sums
  int least_size;
  long farthest_line; // of the pair that needs that size
} instance;

// Blocks count from 1, and the rest from 0.
static bool add_pair(const record *pair, int name, instance *instance, position *position) {
  const int a = pair->numbers[0] - (name == BLOCKS), b = pair->numbers[1] - (name == BLOCKS);
  if (a < 0 || b < 0 ||
      (name == DIAGS ? a > 2 * NQ_MAX_N - 2 || b > 1 : a >= NQ_MAX_N || b >= NQ_MAX_N))
    return false;
  const int size = 1 + (name == DIAGS ? (a + 1) / 2 : NQ_MAX(a, b));
  if (size > instance->least_size) instance->farthest_line = pair->line;
  instance->least_size = NQ_MAX(instance->least_size, size);
  if (name == DIAGS) instance->diagonals[b] |= UINT64_C(1) << a;
  if (name != DIAGS) (name == INIT ? position->queens : position->blocks)[a] |= 1U << b;
  instance->number[name]++;
  return true;
}

static bool read_statement(record_source *records, int name, instance *instance,
                           position *position) {
  line_source *const source = &records->source;
  instance->line[name] = peek_record(records)->line;
  take_record(records);
  const record *next = peek_record(records);
  for (; name >= BLOCKS && next->kind == RECORD_ITEMS && next->depth == 2 && !next->begins_list;
       take_record(records), next = peek_record(records))
    if (!is_pair(next) || !add_pair(next, name, instance, position))
      return refuse(source, next->line, "this is no pair of %s, which count from %d", names[name],
                    name == BLOCKS);
  if (name >= BLOCKS)
    return next->line > instance->line[name] || next->kind == RECORD_END ||
           refuse(source, next->line, "%s takes a list of pairs", names[name]);
  take_record(records);
  const bool is_number = next->tokens == 1 && has_marks(next, NUMBERS GAPS);
  instance->number[name] = next->first.kind == TOKEN_NUMBER ? next->first.number : NQ_MAX_N + 1;
  return is_number || refuse(source, instance->line[name], "%s takes a number", names[name]);
}

bool read_csplib(record_source *records, position *position) {
  line_source *const source = &records->source;
  const record first = *peek_record(records), *next;
  instance instance = {0};
  *position = (struct position){0};
  bool has_list = false;
  while ((next = peek_record(records))->kind == RECORD_PROSE || next->is_faint) {
    if (next->line_kind != LINE_STATEMENT) {
      if (!first.has_label && !has_list && next->line_kind != LINE_COMMENT) break;
      if (!next->is_faint) skip_record(records, next);
      take_record(records);
      continue;
    }
    int name = 0;
    while (name < NAMES && !token_is(next->first, names[name])) name++;
    if (name == NAMES)
      return refuse(source, next->line, "unexpected '%.*s'", TOKEN_TEXT(next->first));
    if (instance.line[name]) break; // the next instance begins
    has_list |= name >= BLOCKS;
    if (!read_statement(records, name, &instance, position)) return false;
  }

  const int n = position->n = instance.number[SIZE], diags = instance.number[DIAGS];
  if (!has_list && !first.has_label) return false;
  if (n > NQ_MAX_N) return refuse(source, instance.line[SIZE], TOO_LARGE);
  if (!has_list || n < 1)
    return refuse(source, first.line, "n must come with blocks, init or diags");
  if (instance.least_size > n)
    return refuse(source, instance.farthest_line, "this is off a board of %d", n);
  if (instance.line[NUMDIAGS] && instance.number[NUMDIAGS] != diags)
    return refuse(source, instance.line[NUMDIAGS], "numdiags is %d, but diags has %d",
                  instance.number[NUMDIAGS], diags);
  for (int row = 0; row < n; row++)
    position->blocks[row] |=
        ((uint32_t)(instance.diagonals[1] >> row) & nq_low_bits(n)) |
        nq_reversed((uint32_t)(instance.diagonals[0] >> row) & nq_low_bits(n), n);
  return true;
}
