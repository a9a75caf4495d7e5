#include "split/scheme/sets.h"

#include "util/bits.h"

#include <stdlib.h>

nq_set nq_set_of(uint16_t members, int width, uint32_t level) {
  return (nq_set){level, members, members == nq_reversed(members, width)};
}

uint16_t nq_folded(uint16_t members, int width, int parity) {
  const uint32_t edge = members & nq_edge_line(width, parity);
  const uint32_t rest = nq_reversed(members ^ edge, width);
  return (uint16_t)(edge | (parity == NQ_ODD ? rest >> 1 : rest << 1));
}

// The low 16 bits are the least set in the necklace, which tells it from every other. The high bits
// count the ways in which the set maps to itself, and the more there are, the smaller the necklace.
static uint32_t necklace_level(uint32_t set, int width, bool large_last) {
  const uint32_t all = nq_low_bits(width), reversal = nq_reversed(set, width);
  const uint32_t starts[] = {set, reversal, set ^ all, reversal ^ all};
  uint32_t least = set, symmetries = 0;
  for (int start = 0; start < (2 * nq_popcount(set) == width ? 4 : 2); start++)
    for (int turn = 0; turn < width; turn++) {
      const uint32_t image = (starts[start] >> turn | starts[start] << (width - turn)) & all;
      least = NQ_MIN(least, image);
      symmetries += image == set;
    }
  return (large_last ? 4 * (uint32_t)width - symmetries : symmetries) << 16 | least;
}

static int compare_sets(const void *a, const void *b) {
  const nq_set *x = a, *y = b;
  return x->level != y->level ? (x->level > y->level) - (x->level < y->level)
                              : x->members - y->members;
}

int nq_list_sets(nq_set_rule rule, nq_set *sets) {
  const int width = rule.width;
  int count = 0;
  uint16_t set = 0;
  do {
    if (nq_popcount(set) == rule.size && (set & rule.required) == rule.required &&
        !(rule.up_to_reversal && set > nq_reversed(set, width)) &&
        !(rule.up_to_fold && set > nq_folded(set, width, NQ_ODD)))
      sets[count++] = nq_set_of(
          set, width, rule.by_necklace ? necklace_level(set, width, rule.large_levels_last) : 0);
    set = (set - rule.open) & rule.open;
  } while (set);
  qsort(sets, (size_t)count, sizeof *sets, compare_sets);
  return count;
}

int nq_sets_below(nq_sets sets, uint32_t level) {
  int low = 0, high = sets.count;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (sets.set[middle].level < level)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
