#include "journal/format.h"

#include "core/board.h"
#include "util/bits.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FAILED "failed"
#define HEX_DIGITS "0123456789abcdef"
#define DATE_FORMAT "%Y-%m-%dT%H:%M:%SZ"

static const char *const MAGIC[] = {
    [NQ_OF_COUNT] = "nqueens-journal ", [NQ_OF_AUDIT] = "nqueens-audit "};

static const char *const SAMPLE_WORDS[] = {
    [NQ_SAMPLE_RANDOM] = "random", [NQ_SAMPLE_EARLY] = "early", [NQ_SAMPLE_TARGETED] = "targeted"};

// ---- Checksums: the CRC-32 of zlib and gzip ----

enum { CHECKSUM_DIGITS = 8 };

// The compiler fills the table, so it is ready even for a caller's constructor. It takes four bits
// at a time, which keeps it small enough to write this way.
#define AFTER_BIT(crc) ((crc) >> 1 ^ ((crc) % 2 ? 0xedb88320 : 0))
#define AFTER_NIBBLE(crc) AFTER_BIT(AFTER_BIT(AFTER_BIT(AFTER_BIT((uint32_t)(crc)))))
#define FOUR_FROM(first)                                                                           \
  AFTER_NIBBLE(first), AFTER_NIBBLE((first) + 1), AFTER_NIBBLE((first) + 2),                       \
      AFTER_NIBBLE((first) + 3)

static const uint32_t crc_table[16] = {FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12)};

static uint32_t checksum(uint32_t seed, const char *text, size_t length) {
  uint32_t crc = ~seed;
  for (size_t i = 0; i < length; i++) {
    crc ^= (uint8_t)text[i];
    for (int nibble = 0; nibble < 2; nibble++) crc = crc >> 4 ^ crc_table[crc % 16];
  }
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
  return strspn(space + 1, HEX_DIGITS) == CHECKSUM_DIGITS && !space[1 + CHECKSUM_DIGITS] &&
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

static bool take_hex_id(char **rest, const char *key, uint32_t *id) {
  const char *digits = take_value(rest, key);
  *id = (uint32_t)strtoul(digits, NULL, 16);
  return strspn(digits, HEX_DIGITS) == 8 && !digits[8] && *id;
}

static bool take_date(char **rest, int64_t *seconds) {
  struct tm date = {0};
  const char *end = strptime(take_value(rest, "date="), DATE_FORMAT, &date);
  *seconds = timegm(&date);
  return end && !*end;
}

// Undoes put_text. A control character, which no writer puts there, becomes a question mark.
static bool take_text(char **rest, const char *key, char text[NQ_TEXT_SIZE]) {
  const char *word = take_value(rest, key);
  size_t length = 0;
  while (*word && length + 1 < NQ_TEXT_SIZE) {
    char c = *word++;
    if (c == '%' && strspn(word, HEX_DIGITS) >= 2) {
      c = (char)strtoul((char[]){word[0], word[1], '\0'}, NULL, 16);
      word += 2;
    }
    text[length++] = (char)(nq_is_control(c) ? '?' : c);
  }
  text[length] = '\0';
  return length && !*word;
}

// Appends any text as one word of printable ASCII. Returns the line's new end.
static char *put_text(char *end, const char *key, const char *text) {
  end += sprintf(end, " %s", key);
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    end += sprintf(end, *c > ' ' && *c <= '~' && *c != '%' ? "%c" : "%%%02x", *c);
  return end;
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

nq_journal_header nq_header_for(const nq_plan *plan, nq_journal_kind kind) {
  nq_journal_header header = {.kind = kind,
                              .version = plan->gpus.devices.count ? NQ_JOURNAL_VERSION
                                                                  : NQ_CPU_JOURNAL_VERSION,
                              .board = plan->scheme.board,
                              .tasks = plan->scheme.tasks,
                              .denominator = plan->scheme.denominator,
                              .program = NQ_VERSION};
  snprintf(header.engine, sizeof header.engine, "%s", plan->engine->name);
  snprintf(header.scheme, sizeof header.scheme, "%s", plan->scheme.name);
  snprintf(header.kernel, sizeof header.kernel, "%s", nq_plan_kernel_name(plan));
  snprintf(header.gpu, sizeof header.gpu, "%s", plan->gpus.devices.name);
  return header;
}

nq_journal_record nq_record_for(const nq_journal_header *header, uint64_t task, nq_u128 numerator,
                                nq_times times) {
  assert(task <= UINT32_MAX);
  const int64_t ended = time(NULL) - header->began; // the clock may have been set back
  return (nq_journal_record){.numerator = numerator,
                             .microseconds = (uint64_t)(times.cpu_seconds * 1e6),
                             .gpu_microseconds = (uint64_t)(times.gpu_seconds * 1e6),
                             .task = (uint32_t)task,
                             .ended = (uint32_t)NQ_MAX(ended, 0),
                             .run = header->run,
                             .version = header->version};
}

// Writes the count's identity, which is the part of the header that is the same in every run.
// Returns its length.
static size_t format_identity(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header,
                              unsigned version) {
  const nq_board *board = &header->board;
  char masks[NQ_MAX_N * sizeof "ffffffff"] = "empty";
  if (!nq_board_is_empty(board))
    for (int row = 0, at = 0; row < board->n; row++)
      at += sprintf(masks + at, "%s%" PRIx32, row ? "," : "", board->allowed[row]);
  return (size_t)snprintf(line, NQ_JOURNAL_LINE_SIZE,
                          "%s%u n=%d board=%s engine=%s scheme=%s tasks=%" PRIu64
                          " denominator=%" PRIu64,
                          MAGIC[header->kind], version, board->n, masks, header->engine,
                          header->scheme, header->tasks, header->denominator);
}

nq_seeds nq_header_seeds(const nq_journal_header *header) {
  char line[NQ_JOURNAL_LINE_SIZE];
  nq_seeds seeds = {.kind = header->kind};
  for (unsigned version = 1; version <= NQ_JOURNAL_VERSION; version++)
    seeds.of_version[version] = checksum(0, line, format_identity(line, header, version));
  return seeds;
}

void nq_format_header(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_header *header) {
  char date[64];
  strftime(date, sizeof date, DATE_FORMAT, gmtime_r(&(time_t){header->began}, &(struct tm){0}));
  assert(header->version > 1);
  char *end = line + format_identity(line, header, header->version);
  end += sprintf(end, " program=%s kernel=%s run=%08" PRIx32 " date=%s", header->program,
                 header->kernel, header->run, date);
  end = put_text(end, "machine=", header->provenance.machine);
  end = put_text(end, "cpu=", header->provenance.cpu);
  end = put_text(end, "commit=", header->provenance.commit);
  end = put_text(end, "compiler=", header->provenance.compiler);
  if (*header->gpu) end = put_text(end, "gpu=", header->gpu);
  if (header->kind == NQ_OF_AUDIT) {
    end += sprintf(end, " seed=%" PRIu64, header->seed);
    end = put_text(end, "route=", header->route);
    if (header->sample)
      end +=
          sprintf(end, " sample=%s shards=%" PRIu32, SAMPLE_WORDS[header->sample], header->shards);
  }
  for (int i = 0; i < NQ_MOST_DROPS_SEEN && header->after[i]; i++)
    end += sprintf(end, " after=%08" PRIx32, header->after[i]);
  if (header->drop) sprintf(end, " drop=%08" PRIx32, header->drop);
  seal(line, 0);
}

static nq_journal_kind claimed_kind(const char *line) {
  return strncmp(line, MAGIC[NQ_OF_AUDIT], strlen(MAGIC[NQ_OF_AUDIT])) == 0 ? NQ_OF_AUDIT
                                                                            : NQ_OF_COUNT;
}

unsigned nq_claimed_version(const char *line) {
  const char *magic = MAGIC[claimed_kind(line)];
  if (strncmp(line, magic, strlen(magic)) != 0) return 0;
  const char *digits = line + strlen(magic), *end = digits + strspn(digits, "0123456789");
  return end > digits && (*end == ' ' || !*end) ? (unsigned)strtoul(digits, NULL, 10) : 0;
}

static bool take_run_words(char **rest, nq_journal_header *header) {
  nq_provenance *provenance = &header->provenance;
  return take_hex_id(rest, "run=", &header->run) && take_date(rest, &header->began) &&
         take_text(rest, "machine=", provenance->machine) &&
         take_text(rest, "cpu=", provenance->cpu) &&
         take_text(rest, "commit=", provenance->commit) &&
         take_text(rest, "compiler=", provenance->compiler);
}

static bool take_audit_words(char **rest, nq_journal_header *header) {
  header->shards = 1;
  return take_number(rest, "seed=", &header->seed) && take_text(rest, "route=", header->route);
}

// Always returns true, since any of these words may be missing, and a later release may add others.
static bool take_optional_words(char **rest, nq_journal_header *header) {
  int drops_seen = 0;
  for (char *word; (word = strsep(rest, " "));) {
    const char *sample = take_value(&(char *){word}, "sample=");
    if (*sample) header->sample = NQ_SAMPLE_TARGETED;
    for (nq_sample_kind kind = NQ_SAMPLE_RANDOM; kind < NQ_LENGTH(SAMPLE_WORDS); kind++)
      if (strcmp(sample, SAMPLE_WORDS[kind]) == 0) header->sample = kind;
    uint64_t shards;
    if (take_number(&(char *){word}, "shards=", &shards) && shards && shards <= NQ_MAX_SHARDS)
      header->shards = (uint32_t)shards;
    uint32_t drop;
    if (take_hex_id(&(char *){word}, "drop=", &drop)) header->drop = drop;
    if (take_hex_id(&(char *){word}, "after=", &drop) && drops_seen < NQ_MOST_DROPS_SEEN)
      header->after[drops_seen++] = drop;
  }
  return true;
}

bool nq_parse_header(const char *line, nq_journal_header *header) {
  *header = (nq_journal_header){.kind = claimed_kind(line), .version = nq_claimed_version(line)};
  char text[NQ_JOURNAL_LINE_SIZE], *rest = text + strlen(MAGIC[header->kind]);
  uint64_t version;
  return header->version >= 1 && header->version <= NQ_JOURNAL_VERSION && unseal(line, 0, text) &&
         take_number(&rest, "", &version) && take_board(&rest, &header->board) &&
         take_name(&rest, "engine=", header->engine) &&
         take_name(&rest, "scheme=", header->scheme) &&
         take_number(&rest, "tasks=", &header->tasks) &&
         take_number(&rest, "denominator=", &header->denominator) &&
         take_name(&rest, "program=", header->program) &&
         take_name(&rest, "kernel=", header->kernel) &&
         (header->version == 1 || take_run_words(&rest, header)) &&
         (header->version <= NQ_CPU_JOURNAL_VERSION || take_text(&rest, "gpu=", header->gpu)) &&
         (header->kind == NQ_OF_COUNT || take_audit_words(&rest, header)) &&
         take_optional_words(&rest, header);
}

// ---- Records ----

void nq_format_record(char line[NQ_JOURNAL_LINE_SIZE], const nq_journal_record *record,
                      nq_seeds seeds) {
  const char *numerator =
      record->numerator == NQ_FAILED_RECOUNT ? FAILED : NQ_DECIMAL(record->numerator);
  char *end = line + sprintf(line, "%" PRIu32 " %s %" PRIu64, record->task, numerator,
                             record->microseconds);
  if (record->version >= 2)
    end += sprintf(end, " %" PRIu32 " %08" PRIx32, record->ended, record->run);
  if (record->version >= 3) sprintf(end, " %" PRIu64, record->gpu_microseconds);
  seal(line, seeds.of_version[record->version]);
}

// A record shows its own version, so it needs no header before it.
static unsigned version_of_record(const char *line) {
  int spaces = 0;
  for (; *line; line++) spaces += *line == ' ';
  return spaces == 3 ? 1 : spaces == 5 ? 2 : 3;
}

static bool take_numerator(char **rest, nq_journal_kind kind, nq_u128 *numerator) {
  enum { NUMERATOR_BITS = 96 }; // far above any true total, and too few for a sum to wrap
  const char *word = take_value(rest, "");
  *numerator = NQ_FAILED_RECOUNT;
  if (kind == NQ_OF_AUDIT && strcmp(word, FAILED) == 0) return true;
  return nq_parse_decimal(word, numerator) && !(*numerator >> NUMERATOR_BITS);
}

bool nq_parse_record(const char *line, nq_seeds seeds, nq_journal_record *record) {
  const unsigned version = version_of_record(line);
  char text[NQ_JOURNAL_LINE_SIZE], *rest = text;
  uint64_t task = 0, ended = 0;
  *record = (nq_journal_record){.version = version};
  const bool is_intact =
      unseal(line, seeds.of_version[version], text) && take_number(&rest, "", &task) &&
      take_numerator(&rest, seeds.kind, &record->numerator) &&
      take_number(&rest, "", &record->microseconds) &&
      (version < 2 || (take_number(&rest, "", &ended) && take_hex_id(&rest, "", &record->run))) &&
      (version < 3 || take_number(&rest, "", &record->gpu_microseconds)) && !rest;
  record->task = (uint32_t)task;
  record->ended = (uint32_t)NQ_MIN(ended, UINT32_MAX);
  return is_intact && record->task == task;
}
