// A work-group's local memory, for the join. The host defines:
//
//   QUEENS  the queens of a moving placement; at least 4, since the host pads smaller ones
//   TEAM    the threads that make one meeting, with 128 of the block's slots each
//   TALLY   if the hits are to be tallied, and not recorded one by one
//
// With teams of four, a meeting covers a whole block, and the tables take 64 KB for 8 queens and
// 96 KB for 10. A device with less local memory has smaller teams, and takes a block in sweeps.

#define TEAMS (GROUP / TEAM)
#define SWEEPS (4 / TEAM)
#define SLOTS (128 * TEAM) // in one sweep

#define TABLES ((QUEENS + 1) / 2)
#define TABLE_PAIRS ((TABLES + 1) / 2)
#define ENTRIES ((TABLE_PAIRS - 1) * 256 + (QUEENS % 4 == 1 ? 16 : 256)) // of all the pairs
#define ENTRY_PARTS (2 * TEAM)

// The room for one thread in `counts_at`: its 128 slots, and a gap that puts the threads of a team
// in different banks.
#define OWN_SLOTS (128 + 4)

// A moving word without its list: the column of each queen.
#if QUEENS <= 8
typedef uint queens;
#else
typedef ulong queens;
#endif

// As nq_key.
typedef struct {
  uchar diagonal[NQ_GPU_KEY_LENGTH], count, as_before;
} block_key;

// Moving words in the group's part of the lane's buffer, and the diagonals that they are off.
typedef struct {
  uint first, count;
  ulong avoided;
} survivors;

typedef struct {
  uint4 table[ENTRIES * ENTRY_PARTS];
  uint4 off[NQ_GPU_DIAGONALS * TEAM];    // the sweep's slots that are off each diagonal
  uint4 counts_at[TEAM * OWN_SLOTS / 4]; // for each slot, the word where its pending counts begin

  queens columns[NQ_GPU_DIAGONALS], ones[NQ_GPU_DIAGONALS];
  nq_gpu_rows rows;

  block_key key;
  survivors after[NQ_GPU_KEY_LENGTH + 1]; // after[i] avoids the key's first i diagonals
  uint kept[NQ_GPU_KEY_LENGTH];           // by each step of the sieve
  uint gathered, job, hits;
#ifdef TALLY
  uint bucket_end[2][NQ_GPU_SLAB_LISTS]; // blocks use the two by turns, which saves a barrier
#endif
} workspace;
