#include "cli/quoting.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The bytes of the printable character that begins here, or 0 if none does.
static size_t character_length(const unsigned char *text) {
  static const uint32_t least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
  if (*text < 0x80) return *text >= ' ' && *text != 0x7f;
  if (*text < 0xc0 || *text >= 0xf8) return 0;
  const size_t length = *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : 2;
  uint32_t code = *text & 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if (text[i] >> 6 != 2) return 0;
    code = code << 6 | (text[i] & 0x3fU);
  }
  const int is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

static void print_escaping(const char *text, const char *special) {
  while (*text) {
    const size_t length = character_length((const unsigned char *)text);
    if (strchr(special, *text)) putchar('\\');
    printf("%.*s", length ? (int)length : 1, length ? text : "?");
    text += length ? length : 1;
  }
}

void print_json_string(const char *text) {
  putchar('"');
  print_escaping(text, "\"\\");
  putchar('"');
}

void print_plain_text(const char *text) { print_escaping(text, ""); }

void print_markdown_text(const char *text) { print_escaping(text, "\\`*_[]<>|&~$"); }
