#include "formats/lines.h"

#include "util/bits.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

bool refuse(line_source *source, long line, const char *format, ...) {
  if (*source->error) return false;
  const size_t used = line ? (size_t)sprintf(source->error, "line %ld: ", line) : 0;
  va_list values;
  va_start(values, format);
  vsnprintf(source->error + used, sizeof source->error - used, format, values);
  va_end(values);
  return false;
}

// Takes one symbol from the text, or one byte if it is none that boards use.
static char take_symbol(const char **text) {
  static const struct {
    const char *start; // of its UTF-8
    size_t length;
    char ascii;
  } symbols[] = {
      {"♛", 3, 'Q'},      {"♕", 3, 'Q'},        {"·", 2, '.'},        {"−", 3, '-'},
      {"–", 3, '-'},      {"“", 3, '"'},        {"”", 3, '"'},        {"│", 3, '|'},
      {"┃", 3, '|'},      {"║", 3, '|'},        {"\u00a0", 2, ' '},   {"\ufeff", 3, ' '},
      {"\ufe0f", 3, ' '}, {"\xe2\x94", 3, '+'}, {"\xe2\x95", 3, '+'}, // the rest of the box-drawing
                                                                      // characters
  };
  for (size_t i = 0; **text & 0x80 && i < NQ_LENGTH(symbols); i++)
    if (strncmp(*text, symbols[i].start, strlen(symbols[i].start)) == 0) {
      *text += strnlen(*text, symbols[i].length);
      return symbols[i].ascii;
    }
  return *(*text)++;
}

void simplify_symbols(char *text) {
  for (const char *from = text; *from;) *text++ = take_symbol(&from);
  *text = '\0';
}

bool next_line(line_source *source) {
  *source->text = '\0';
  if (*source->error) return false;
  size_t length = 0;
  FILE *const file = source->file;
  int byte, all_bits = 0;
  source->number++;
  while ((byte = getc_unlocked(file)) != EOF && byte != '\n' && byte != '\r') {
    if (!byte) return refuse(source, source->number, "this is not text; save the file as UTF-8");
    if (length == LONGEST_LINE) return refuse(source, source->number, "longer than 64 KiB");
    source->text[length++] = (char)byte;
    all_bits |= byte;
  }
  source->text[length] = '\0';
  if (byte == '\r' && (byte = getc_unlocked(file)) != '\n') {
    ungetc(byte, file);
    byte = '\r';
  }
  if (ferror_unlocked(file)) return refuse(source, 0, "%s", strerror(errno));
  if (all_bits & 0x80) simplify_symbols(source->text);
  return length || byte != EOF;
}
