// CSPLib's instances: "letting n = 28", with problem 80's blocks or problem 79's init or diags.
#include "formats/spellings.h"

enum { SIZE, NUMDIAGS, BLOCKS, INIT, DIAGS, UNKNOWN, NO_STATEMENT };

// Without "letting", a statement shows by its name and the kind of its value.
static int name_of(const record *record) {
  static const char *const names[] = {"n", "numdiags", "blocks", "init", "diags"};
  const char *text = record->opening;
  const token first = next_token(&text), second = next_token(&text);
  const bool is_let = token_is(first, "letting");
  for (int i = 0; i < UNKNOWN && record->kind >= RECORD_FAINT; i++)
    if (is_let ? token_is(second, names[i])
               : token_is(first, names[i]) && (i < BLOCKS ? record->is_digits : record->depth))
      return i;
  return is_let ? UNKNOWN : NO_STATEMENT;
}

// Returns the least size that has room for the pair. Blocks count from 1, and the rest from 0.
static int add_pair(const record *pair, int name, position *position, uint64_t diagonals[2]) {
  if (pair->kind != RECORD_NUMBERS || pair->width != 2 || pair->count != 2 || pair->depth != 2)
    return REFUSED;
  const int a = pair->numbers[0] - (name == BLOCKS), b = pair->numbers[1] - (name == BLOCKS);
  const int size = 1 + (name == DIAGS ? (a + 1) / 2 : NQ_MAX(a, b));
  if (a < 0 || b < 0 || size > NQ_MAX_N || (name == DIAGS && b > 1)) return REFUSED;
  if (name == DIAGS) diagonals[b] |= UINT64_C(1) << a;
  if (name != DIAGS) (name == INIT ? position->queens : position->blocks)[a] |= 1U << b;
  return size;
}

// An instance may be longer than the lookahead, so this takes all but its last record itself.
int parse_csplib(board_reader *reader, position *position) {
  int name = name_of(PEEK(0)), least_size = 1, values[UNKNOWN] = {0}; // or the lists' lengths
  const bool may_be_title = name == SIZE && !strcasestr(PEEK(0)->opening, "letting");
  if (name == NO_STATEMENT ||
      (may_be_title && (name_of(PEEK(1)) == NO_STATEMENT || name_of(PEEK(1)) == SIZE)))
    return OTHER_SPELLING;
  uint64_t diagonals[2] = {0}; // differences, and sums
  unsigned stated = 0;
  for (;; reader->records.taken++) {
    const record *const value = PEEK(0), *const next = PEEK(1);
    if (name == UNKNOWN || (name < BLOCKS && !value->is_digits))
      return REFUSE(value, "unexpected '%s'", value->opening);
    const int size = name < BLOCKS || (!value->width && value->depth == 1)
                         ? 0
                         : add_pair(value, name, position, diagonals);
    if (size == REFUSED) return REFUSE(value, "this is no pair of numbers from %d", name == BLOCKS);
    least_size = NQ_MAX(least_size, size);
    values[name] += name < BLOCKS ? value->value : size > 0;
    stated |= 1U << name;
    if (IS_CUT_SHORT(value, next)) return REFUSED;
    if (next->is_sibling) continue;
    name = name_of(next) == NO_STATEMENT && next->kind && next->depth && !next->gap ? UNKNOWN
                                                                                    : name_of(next);
    if (name == NO_STATEMENT || stated >> name & 1) break; // the next instance begins
  }
  const int n = position->n = values[SIZE];
  if (n > NQ_MAX_N) return REFUSE(reader, TOO_LARGE);
  if (!n || stated < 1U << BLOCKS) return REFUSE(reader, "n must come with blocks, init or diags");
  if (least_size > n) return REFUSE(reader, "n is %d, but the pairs need %d", n, least_size);
  if (stated >> NUMDIAGS & 1 && values[NUMDIAGS] != values[DIAGS])
    return REFUSE(reader, "numdiags is %d, but diags has %d", values[NUMDIAGS], values[DIAGS]);
  for (int row = 0; row < n; row++)
    position->blocks[row] |= ((uint32_t)(diagonals[1] >> row) & nq_low_bits(n)) |
                             nq_reversed((uint32_t)(diagonals[0] >> row) & nq_low_bits(n), n);
  return 1;
}
