/* nqueens: counts the solutions of the N-queens problem, and checks what it counts.
 *
 * The library keeps no global settings, never prints and never exits. (The OpenMP runtime ends
 * the process if it cannot create a thread.) Any function may be called from several threads at
 * once, or from inside an OpenMP parallel region. OpenMP's threads do not survive fork(): in the
 * child of a process that has counted on several threads, count with threads = 1.
 */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

#define NQ_VERSION "1.0.0"
#define NQ_MAX_N 32
#define NQ_MAX_THREADS 4096

typedef enum {
  NQ_OK = 0,
  NQ_BAD_ARGUMENT = 1,
  NQ_UNKNOWN_ENGINE = 2,
  NQ_UNKNOWN_KERNEL = 3,
  NQ_UNSUPPORTED_KERNEL = 4, /* this CPU cannot run it */
  NQ_STOPPED = 5,            /* a callback asked to stop */
  NQ_OUT_OF_MEMORY = 6,      /* an allocation failed */
  NQ_MEMORY_LIMIT = 7,       /* options.memory_bytes is too low: see result.memory_bytes */
  NQ_CHECK_FAILED = 8        /* the count is wrong: see result.check */
} nq_status;

/* A static, one-line description. */
NQ_API const char *nq_status_text(nq_status status);

/* The NQ_VERSION that the library was built with. */
NQ_API const char *nq_version(void);

/* ---- Boards. Row 0 is the top and column 0 the left. ---- */

typedef struct {
  int n;
  uint32_t allowed[NQ_MAX_N]; /* bit c of allowed[r]: a queen may stand in row r, column c */
} nq_board;

/* Makes the empty n x n board, for n from 1 to NQ_MAX_N. */
NQ_API nq_status nq_board_init(nq_board *board, int n);

/* Keeps the solutions with a queen on this square. Queens that attack each other leave none. */
NQ_API nq_status nq_board_place(nq_board *board, int row, int column);

/* Keeps the solutions with no queen on this square. */
NQ_API nq_status nq_board_block(nq_board *board, int row, int column);

/* ---- Counts. Q(29) exceeds 64 bits. ---- */

typedef struct {
  uint64_t low, high;
} nq_uint128;

#define NQ_DECIMAL_SIZE 40

/* Writes value in decimal to text, which holds NQ_DECIMAL_SIZE bytes, and returns text. */
NQ_API char *nq_decimal(nq_uint128 value, char *text);

/* ---- Counting. These structs begin with their size, so that later versions can add fields. ----
 */

typedef struct {
  size_t size;
  double fraction;     /* of the work, from 0 to 1 */
  double seconds;      /* since the call began */
  double seconds_left; /* negative until there is something to go by */
} nq_progress;

/* Zero is the default for every field but size: start from NQ_OPTIONS_INIT. */
typedef struct {
  size_t size;
  const char *engine;    /* "auto", or one that `nqueens count --help` lists */
  const char *kernel;    /* "auto", "portable", "avx2", "avx512" or "neon" */
  int threads;           /* default: OMP_NUM_THREADS, else the CPUs that the process may use */
  uint64_t memory_bytes; /* a cap; default: 75% of the smaller of RAM and the cgroup's limit */

  /* Both are called about 20 times a second, on any of the counting threads, and never while
   * either is running for the same count. A nonzero answer from stop ends it within a second. */
  void (*progress)(const nq_progress *progress, void *context);
  int (*stop)(void *context);
  void *context;
} nq_options;

#define NQ_OPTIONS_INIT                                                                            \
  { sizeof(nq_options), NULL, NULL, 0, 0, NULL, NULL, NULL }

typedef enum {
  NQ_CHECK_UNKNOWN = 0, /* no count has been published for this board */
  NQ_CHECK_MATCH = 1,
  NQ_CHECK_MISMATCH = 2
} nq_check;

typedef struct {
  size_t size;
  nq_uint128 count;            /* zero unless the status is NQ_OK or check is NQ_CHECK_MISMATCH */
  nq_check check;              /* against the published count */
  int threads;                 /* that really ran */
  const char *engine, *kernel; /* that really ran; static strings */
  double seconds;              /* by the wall clock */
  uint64_t memory_bytes;       /* the most that the count could use */
} nq_result;

#define NQ_RESULT_INIT                                                                             \
  { sizeof(nq_result), {0, 0}, NQ_CHECK_UNKNOWN, 0, NULL, NULL, 0, 0 }

/* Counts the solutions that use only the board's allowed squares. options may be NULL. */
NQ_API nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result);

/* ---- Listing. ---- */

/* columns[r] is the column of the queen in row r, and lasts until the call returns. A nonzero
 * answer ends the listing. */
typedef int nq_visitor(const int *columns, void *context);

/* Calls visit for each solution, in lexicographic order, on the calling thread and in constant
 * memory. Of the options, which may be NULL, only kernel, stop and context apply. The status is
 * NQ_STOPPED if visit or stop ended the listing. */
NQ_API nq_status nq_list(const nq_board *board, const nq_options *options, nq_visitor *visit,
                         void *context);

#ifdef __cplusplus
}
#endif

#endif
