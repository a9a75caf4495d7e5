#include "formats/line_source.h"

#include "util/bits.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool refuse(line_source *source, long line, const char *format, ...) {
  if (*source->error) return false;
  const size_t used = line ? (size_t)sprintf(source->error, "line %ld: ", line) : 0;
  va_list values;
  va_start(values, format);
  vsnprintf(source->error + used, sizeof source->error - used, format, values);
  va_end(values);
  return false;
}

void simplify_symbols(char *text) {
  // Each string is an ASCII character and then the symbol that it replaces. The last two give only
  // the first bytes of a symbol, so they match all the remaining box-drawing characters.
  static const char *const symbols[] = {"Q♛",      "Q♕",      ".·",      "-−",        "-–",
                                        "\"“",     "\"”",     "|│",      "|┃",        "|║",
                                        " \u00a0", " \ufeff", " \ufe0f", "+\xe2\x94", "+\xe2\x95"};
  for (const char *from = text; *from; text++) {
    *text = *from++;
    for (size_t i = 0; *text & 0x80 && i < NQ_LENGTH(symbols); i++)
      if (strncmp(from - 1, &symbols[i][1], strlen(&symbols[i][1])) == 0) {
        from += strnlen(from, *text == '\xc2' ? 1 : 2);
        *text = *symbols[i];
      }
  }
  *text = '\0';
}

static bool is_quiet(const line_source *source, int milliseconds) {
  struct pollfd input = {.fd = source->file, .events = POLLIN};
  return source->file >= 0 && poll(&input, 1, milliseconds) == 0;
}

bool input_pauses(const line_source *source) {
  for (const char *at = source->at; at < source->end; at++)
    if (*at != '\n' && *at != '\r') return false;
  return is_quiet(source, 10);
}

// False at the end of the text.
static bool has_bytes(line_source *source) {
  if (source->at == source->end && source->file >= 0 && !source->has_ended) {
    if (source->before_waiting && is_quiet(source, 0)) source->before_waiting(source->context);
    const ssize_t bytes = read(source->file, source->buffer, sizeof source->buffer);
    if (bytes < 0) refuse(source, 0, "%s", strerror(errno));
    source->has_ended = bytes <= 0;
    source->at = source->buffer;
    source->end = source->buffer + NQ_MAX(bytes, 0);
  }
  return source->at != source->end;
}

static int next_byte(line_source *source) {
  return has_bytes(source) ? (unsigned char)*source->at++ : EOF;
}

// A fast path, which copies buffered bytes to the line until it meets a control character or a byte
// outside ASCII. Returns the line's new length. It looks at eight bytes at once, so it may leave
// the last few to its caller.
static size_t copy_plain_text(line_source *source, size_t length) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte must be the lowest");
  const uint64_t EACH_BYTE = UINT64_MAX / 0xff;
  const char *at = source->at;
  uint64_t bytes, unusual = 0;
  while (!unusual && source->end - at >= (long)sizeof bytes &&
         length + sizeof bytes <= LONGEST_LINE) {
    memcpy(&bytes, at, sizeof bytes);
    memcpy(source->text + length, &bytes, sizeof bytes);
    unusual = (bytes | (bytes - ' ' * EACH_BYTE)) & 0x80 * EACH_BYTE;
    const size_t plain = unusual ? (size_t)nq_lowest(unusual) / 8 : sizeof bytes;
    at += plain;
    length += plain;
  }
  source->at = at;
  return length;
}

bool next_line(line_source *source) {
  if (*source->error) return false;
  const long line = ++source->number;
  if (source->after_return && has_bytes(source) && *source->at == '\n') source->at++;
  size_t length = 0;
  bool has_symbols = false;
  int byte;
  for (;;) {
    length = copy_plain_text(source, length);
    byte = next_byte(source);
    if (byte == EOF || byte == '\n' || byte == '\r') break;
    if (!byte) return refuse(source, line, "this is not text; save the file as UTF-8");
    if (byte == '\033') return refuse(source, line, "save the text without terminal colour codes");
    if (length == LONGEST_LINE) return refuse(source, line, "longer than 64 KiB");
    has_symbols |= byte >= 0x80;
    source->text[length++] = (char)byte;
  }
  source->text[length] = '\0';
  source->after_return = byte == '\r';
  if (has_symbols) simplify_symbols(source->text);
  return !*source->error && (length || byte != EOF);
}
