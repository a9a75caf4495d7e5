#include "split/scheme/sets.h"

#include "util/bits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

nq_set nq_set_of(uint16_t members, int width, uint32_t level) {
  return (nq_set){level, members, members == nq_reversed(members, width)};
}

uint16_t nq_folded(uint16_t members, int width, int parity) {
  const uint32_t edge = members & nq_edge_line(width, parity);
  const uint32_t rest = nq_reversed(members ^ edge, width);
  return (uint16_t)(edge | (parity == NQ_ODD ? rest >> 1 : rest << 1));
}

// The low 16 bits of a level are the least set in the necklace, which tells it from every other
// necklace. The high bits order the necklaces by size. They come from the number of ways in which
// the set maps to itself, since the more there are, the smaller the necklace is.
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

// ---- Chains ----

static uint16_t next_in_chain(uint16_t set, int step, int width, int parity) {
  return step % 2 ? (uint16_t)nq_reversed(set, width) : nq_folded(set, width, parity);
}

// The walk starts from each set in turn, and goes once round its necklace.
static int chain_level(nq_sets level, int width, int parity, bool up_to_complement, nq_set *out) {
  const uint16_t all = (uint16_t)nq_low_bits(width);
  int count = 0;
  for (int start = 0; start < level.count; start++) {
    uint16_t set = level.set[start].members;
    for (int step = 0; step < 2 * width; set = next_in_chain(set, step++, width, parity)) {
      int at = 0;
      while (at < count && out[at].members != set &&
             !(up_to_complement && out[at].members == (set ^ all)))
        at++;
      if (at == count) out[count++] = nq_set_of(set, width, level.set->level);
    }
  }
  assert(count * (up_to_complement ? 2 : 1) == level.count);
  return count;
}

int nq_chain_sets(nq_set *sets, int count, int width, int parity, bool up_to_complement) {
  int kept = 0;
  for (nq_sets rest = {sets, count}, level; rest.count; rest = nq_sets_after(rest, level.count)) {
    level = nq_up_to_level(rest, rest.set->level);
    nq_set chain[NQ_LARGEST_LEVEL];
    const int length = chain_level(level, width, parity, up_to_complement, chain);
    memcpy(sets + kept, chain, (size_t)length * sizeof *chain);
    kept += length;
  }
  return kept;
}

// ---- Ranges of column sets ----

static const nq_set *start_of_level(nq_sets sets, const nq_set *set) {
  return set < sets.set + sets.count ? sets.set + nq_sets_below(sets, set->level) : set;
}

nq_sets nq_column_part(nq_sets sets, int index, int parts, bool whole_levels) {
  const nq_sets part = nq_part_of(sets, index, parts);
  if (!whole_levels) return part;
  const nq_set *const first = start_of_level(sets, part.set);
  return (nq_sets){first, (int)(start_of_level(sets, part.set + part.count) - first)};
}
