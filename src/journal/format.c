#include "journal/format.h"

#include "core/board.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "nqueens-journal "

// ---- Checksums: the CRC-32 of zlib and gzip ----

enum { CHECKSUM_DIGITS = 8 };

static uint32_t crc_table[256];

__attribute__((constructor)) static void fill_crc_table(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    crc_table[byte] = crc;
  }
}

static uint32_t checksum(uint32_t seed, const char *text, size_t length) {
  uint32_t crc = ~seed;
  for (size_t i = 0; i < length; i++) crc = crc >> 8 ^ crc_table[(uint8_t)(crc ^ (uint8_t)text[i])];
  return ~crc;
}

static void seal(char *line, uint32_t seed) {
  const size_t length = strlen(line);
  assert(length + sizeof " \n" + CHECKSUM_DIGITS <= NQ_JOURNAL_LINE_SIZE);
  snprintf(line + length, NQ_JOURNAL_LINE_SIZE - length, " %08" PRIx32 "\n",
           checksum(seed, line, length));
}

// Copies what comes before the checksum, if that is right.
static bool unseal(const char *line, uint32_t seed, char text[NQ_JOURNAL_LINE_SIZE]) {
  const char *space = strrchr(line, ' ');
  if (!space || space - line >= NQ_JOURNAL_LINE_SIZE) return false;
  const size_t length = (size_t)(space - line);
  memcpy(text, line, length);
  text[length] = '\0';
  return strspn(space + 1, "0123456789abcdef") == CHECKSUM_DIGITS && !space[1 + CHECKSUM_DIGITS] &&
         strtoul(space + 1, NULL, 16) == checksum(seed, text, length);
}

// ---- Words. Each function takes the next one from `rest`, which is NULL after the last. ----

static const char *take_value(char **rest, const char *key) {
  const char *word = strsep(rest, " ");
  return word && strncmp(word, key, strlen(key)) == 0 ? word + strlen(key) : "";
}

static bool take_number(char **rest, const char *key, uint64_t *number) {
  nq_u128 value;
  const bool is_number = nq_parse_decimal(take_value(rest, key), &value);
  *number = (uint64_t)value;
  return is_number && value == *number;
}

static bool take_name(char **rest, const char *key, char name[NQ_JOURNAL_NAME_SIZE]) {
  const int length = snprintf(name, NQ_JOURNAL_NAME_SIZE, "%s", take_value(rest, key));
  return length > 0 && length < NQ_JOURNAL_NAME_SIZE;
}

static bool take_board(char **rest, nq_board *board) {
  uint64_t n;
  if (!take_number(rest, "n=", &n) || n > NQ_MAX_N || nq_board_init(board, (int)n) != NQ_OK)
    return false;
  const char *masks = take_value(rest, "board=");
  if (strcmp(masks, "empty") == 0) return true;
  for (int row = 0; row < board->n; row++) {
    char *end;
    board->allowed[row] = (uint32_t)strtoul(masks, &end, 16);
    if (end == masks || *end != (row + 1 < board->n ? ',' : '\0')) return false;
    masks = end + 1;
  }
  return nq_board_is_valid(board);
}

// ---- Headers ----

nq_journal_header nq_header_for(const nq_plan *plan) {
  nq_journal_header header = {.board = plan->scheme.board,
                              .tasks = plan->scheme.tasks,
                              .denominator = plan->scheme.denominator,
                              .program = NQ_VERSION};
  snprintf(header.engine, sizeof header.engine, "%s", plan->engine->name);
  snprintf(header.scheme, sizeof header.scheme, "%s", plan->scheme.name);
  snprintf(header.kernel, sizeof header.kernel, "%s", nq_kernel_name(plan->kernel));
  return header;
}

// The header up to the words that differ from writer to writer. Returns its length.
static size_t format_identity(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header) {
  const nq_board *board = &header->board;
  char masks[NQ_MAX_N * sizeof "ffffffff"] = "empty";
  if (!nq_board_is_empty(board))
    for (int row = 0, at = 0; row < board->n; row++)
      at += sprintf(masks + at, "%s%" PRIx32, row ? "," : "", board->allowed[row]);
  return (size_t)snprintf(line, NQ_JOURNAL_LINE_SIZE,
                          MAGIC "%d n=%d board=%s engine=%s scheme=%s tasks=%" PRIu64
                                " denominator=%" PRIu64,
                          NQ_JOURNAL_VERSION, board->n, masks, header->engine, header->scheme,
                          header->tasks, header->denominator);
}

uint32_t nq_header_seed(const nq_journal_header *header) {
  char line[NQ_JOURNAL_LINE_SIZE];
  return checksum(0, line, format_identity(line, header));
}

void nq_format_header(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header) {
  const size_t length = format_identity(line, header);
  snprintf(line + length, NQ_JOURNAL_LINE_SIZE - length, " program=%s kernel=%s", header->program,
           header->kernel);
  seal(line, 0);
}

unsigned nq_claimed_version(const char *line) {
  if (strncmp(line, MAGIC, strlen(MAGIC)) != 0) return 0;
  const char *digits = line + strlen(MAGIC), *end = digits + strspn(digits, "0123456789");
  return end > digits && (*end == ' ' || !*end) ? (unsigned)strtoul(digits, NULL, 10) : 0;
}

bool nq_parse_header(const char *line, nq_journal_header *header) {
  char text[NQ_JOURNAL_LINE_SIZE], *rest = text + strlen(MAGIC);
  uint64_t version;
  return nq_claimed_version(line) == NQ_JOURNAL_VERSION && unseal(line, 0, text) &&
         take_number(&rest, "", &version) && take_board(&rest, &header->board) &&
         take_name(&rest, "engine=", header->engine) &&
         take_name(&rest, "scheme=", header->scheme) &&
         take_number(&rest, "tasks=", &header->tasks) &&
         take_number(&rest, "denominator=", &header->denominator) &&
         take_name(&rest, "program=", header->program) &&
         take_name(&rest, "kernel=", header->kernel);
}

// ---- Records ----

void nq_format_record(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_record *record,
                      uint32_t seed) {
  snprintf(line, NQ_JOURNAL_LINE_SIZE, "%" PRIu64 " %s %" PRIu64, record->task,
           NQ_DECIMAL(record->numerator), record->microseconds);
  seal(line, seed);
}

bool nq_parse_record(const char *line, uint32_t seed, nq_journal_record *record) {
  enum { NUMERATOR_BITS = 96 }; // far above any true total, and too few for a sum to wrap
  char text[NQ_JOURNAL_LINE_SIZE], *rest = text;
  return unseal(line, seed, text) && take_number(&rest, "", &record->task) &&
         nq_parse_decimal(take_value(&rest, ""), &record->numerator) &&
         !(record->numerator >> NUMERATOR_BITS) && take_number(&rest, "", &record->microseconds) &&
         !rest;
}
