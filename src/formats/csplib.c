// Parses CSPLib's instances. Each gives n, and then `blocks` (problem 80), or `init` or `diags`
// (problem 79).
//
//   statement = ["letting"] name ("=" | "be") (number | "[" {pair} "]")
#include "formats/entries.h"
#include "formats/spellings.h"

enum { SIZE, NUMDIAGS, BLOCKS, INIT, DIAGS, NAMES };

// Returns the index of the statement's name, or NAMES if the text is not a statement. If the value
// is a single number, it is stored in `value->count`.
static int take_statement(cursor *at, list *value) {
  static const char *const names[] = {"n", "numdiags", "blocks", "init", "diags"};
  int name = SIZE;
  while (name < NAMES && !take_word(at, names[name])) name++;
  if (name == NAMES || !(take(at, "=:") || take_word(at, "be")) || !peek(at)) return NAMES;
  *value = (list){.kind = PAIRS, .count = name < BLOCKS ? read_digits(&at->text) : 0};
  if (name >= BLOCKS &&
      !(take_opening(at) && (is_at_end(*at) || take_list(at, value)) && take_closing(at)))
    return NAMES;
  return is_at_end(*at) ? name : NAMES;
}

// The pairs in `blocks` count from 1, and the others from 0. False if the pair is off the board.
static bool add_pair(position *position, int name, const signed char pair[2]) {
  const int n = position->n, a = pair[0] - (name == BLOCKS), b = pair[1] - (name == BLOCKS);
  if (a < 0 || b < 0 || a >= (name == DIAGS ? 2 * n - 1 : n) || b >= (name == DIAGS ? 2 : n))
    return false;
  if (name != DIAGS) (name == INIT ? position->queens : position->blocks)[a] |= 1U << b;
  for (int row = 0; name == DIAGS && row < n; row++) {
    const int column = b ? a - row : row + n - 1 - a;
    if (column >= 0 && column < n) position->blocks[row] |= 1U << column;
  }
  return true;
}

outcome parse_csplib(board_reader *reader, cursor *at, position *position) {
  list values[NAMES], value;
  bool has[NAMES] = {false}, has_letting = false;
  for (cursor next = *at;; take_line(&next)) {
    value.joint = 0;
    const bool is_let = take_word(&next, "letting");
    const int name = take_statement(&next, &value);
    if (name == NAMES && (is_let || next.depth || value.joint)) return refuse_word(reader, next);
    if (name == NAMES || has[name]) break; // the next instance begins
    values[name] = value;
    has[name] = true;
    has_letting |= is_let;
    *at = next;
  }
  const bool has_pairs = has[BLOCKS] || has[INIT] || has[DIAGS];
  if (!has_pairs && !has[NUMDIAGS] && !has_letting) return OTHER_SPELLING; // "n = 8" is a title
  position->n = has[SIZE] ? values[SIZE].count : 0;
  if (position->n > NQ_MAX_N) return REFUSE(TOO_LARGE);
  if (!position->n || !has_pairs) return REFUSE("n must come with blocks, init or diags");
  if (has[NUMDIAGS] && (!has[DIAGS] || values[NUMDIAGS].count != values[DIAGS].count))
    return REFUSE("numdiags is not the number of diags");
  for (int name = BLOCKS; name < NAMES; name++)
    for (int i = 0; has[name] && i < values[name].count; i++)
      if (!add_pair(position, name, values[name].entries[i]))
        return REFUSE("[%d,%d] is off the board, which counts from %d", values[name].entries[i][0],
                      values[name].entries[i][1], name == BLOCKS);
  return BOARD;
}
