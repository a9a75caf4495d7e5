// Tables and meetings, as in join/tables.h. Byte t of a moving word holds the columns of two
// queens. That byte is an index into table t, whose entry has the slots that neither queen attacks.
//
// Tables 2p and 2p + 1 are interleaved, so that they lie in different banks of the local memory.
// Neighbouring teams read the two in opposite orders, and so never want the same bank at once. If
// the last table has no partner, it is stored twice.

// A moving word with no hits. It has two queens in column 15, which no real placement has, so its
// entries in the tables stay zero.
#define NO_HITS 0xffffu

uint4 spared_by(local const workspace *work, int row, uint column) {
  const uint part = THREAD % TEAM;
  return work->off[TEAM * (work->rows.rising[row] + column) + part] &
         work->off[TEAM * (work->rows.falling[row] + column) + part];
}

uint columns_avoiding(local const workspace *work, int row, ulong avoided) {
  return work->rows.allowed[row] &
         ~(uint)(avoided >> work->rows.rising[row] | avoided >> work->rows.falling[row]);
}

// Fills only the entries that a placement off the `avoided` diagonals can look up. In each pair of
// tables, a thread fills the same 128 slots of entries in just one table. If the group is large
// enough, those entries all have the same column for the first queen.
void fill_tables(local workspace *work, ulong avoided) {
  enum { ROW_PARTS = 16 * ENTRY_PARTS, ROWS_AT_ONCE = DIVIDE_UP(GROUP, ROW_PARTS) };
  const uint first_second = THREAD / ROW_PARTS;
#pragma unroll
  for (int pair = 0; pair < TABLE_PAIRS; pair++) {
    const int row = 2 * min(2 * pair + (int)(THREAD / TEAM % 2), TABLES - 1);
    const int next = min(row + 1, QUEENS - 1);
    const uint firsts = columns_avoiding(work, row, avoided);
    const uint seconds = columns_avoiding(work, next, avoided);
    for (uint at = THREAD % ROW_PARTS; at < ROW_PARTS; at += GROUP) {
      const uint first = at / ENTRY_PARTS;
      if (!(firsts >> first & 1)) continue;
      const uint4 spared = spared_by(work, row, first);
      local uint4 *const entry = work->table + 256 * ENTRY_PARTS * pair + at;
      if (next == row) {
        if (first_second == 0) *entry = spared;
        continue;
      }
      for (uint second = first_second; second < 16 - first / 15; second += ROWS_AT_ONCE)
        if (seconds >> second & 1)
          entry[ROW_PARTS * second] = spared & spared_by(work, next, second);
    }
  }
}

// Returns the placement's hits among the thread's 128 slots. Each lookup is
//
//   table[ENTRY_PARTS * (256 * pair + byte) + part]
//
// but is written so that its address takes two instructions, and not five.
uint4 meet(local const workspace *work, queens placement) {
  enum { ENTRY_BYTES = ENTRY_PARTS * sizeof(uint4), ENTRY_SHIFT = TEAM == 4 ? 7 : 4 + TEAM };
  const uint own_part = THREAD % ENTRY_PARTS, swapped = own_part / TEAM;
  uint4 hits = ~0u;
#pragma unroll
  for (int t = 0; t < TABLES; t++) {
    const bool is_held_twice = t == TABLES - 1 && t % 2 == 0;
    const uint byte = t % 4 ^ (is_held_twice ? 0 : swapped);
    const uint four_bytes = (uint)((ulong)placement >> 32 * (t / 4));
    const uint entry = rotate(four_bytes, ENTRY_SHIFT - 8 * byte) & 255u * ENTRY_BYTES;
    const uint part = (own_part ^ TEAM * (t % 2)) * (uint)sizeof(uint4);
    local const char *const pair = (local const char *)(work->table + 256 * ENTRY_PARTS * (t / 2));
    hits &= *(local const uint4 *)(pair + (entry | part));
  }
  return hits;
}
