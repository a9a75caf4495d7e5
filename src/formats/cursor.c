#include "formats/cursor.h"

#include "util/bits.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_HELD = 5000 }; // a line for each number and bracket of 32 x 32 pairs

// Beside other separators a tab is only a space, and between semicolons "3,0" is 3.0.
static void simplify_separators(char *text) {
  if (strchr(text, '\t') && strpbrk(text, ",;|" OPENINGS))
    for (char *tab = text; (tab = strchr(tab, '\t'));) *tab = ' ';
  const char *const semicolon = strchr(text, ';');
  if (!semicolon || has_only(semicolon + 1, " ")) return;
  for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
    if (comma[1] != '0' || is_one_of(comma[1 + strspn(comma + 1, "0")], "," DIGITS)) return;
  while ((text = strchr(text, ','))) *text = '.';
}

line *line_after(board_text *file, line *last) {
  line_source *const source = &file->source;
  for (int gap = 0, blanks = 0; !last->next && next_line(source); gap = NQ_MAX(gap, blanks)) {
    char *const text = source->text + strspn(source->text, " ");
    blanks = has_only(text, " " QUOTES) ? blanks + (blanks < MOST_HELD) : 0;
    if (blanks || is_comment(text, file->marks)) continue;
    simplify_separators(text);
    const size_t size = strlen(text) + 1;
    line *const next = last->next = ++file->held > MOST_HELD ? NULL : malloc(sizeof *next + size);
    if (next) *next = (line){last, NULL, source->number, gap, memcpy(next + 1, text, size)};
    if (!next) refuse(source, source->number, "too many lines for one board");
  }
  file->end.number = source->number;
  file->is_cut_short = *source->error;
  return last->next ? last->next : &file->end;
}

void forget_lines(board_text *file, const line *kept) {
  for (line *old; (old = file->start.next) && (!kept || (old != kept && old->next != kept));
       file->held--) {
    file->start.next = old->next;
    free(old);
  }
}

cursor open_text(board_text *file) {
  return (cursor){file, &file->start, file->start.text = file->end.text = "", 0};
}

bool take_line(cursor *at) {
  at->line = line_after(at->file, at->line);
  return *(at->text = at->line->text);
}

char peek(cursor *at) {
  for (;; take_line(at)) {
    while (is_one_of(*at->text, " " QUOTES) || (at->depth && is_one_of(*at->text, "\t|")))
      at->text++;
    if (*at->text || !at->depth || !*at->line->text) return *at->text;
  }
}

char take(cursor *at, const char *marks) { return is_one_of(peek(at), marks) ? *at->text++ : '\0'; }

int take_separators(cursor *at) {
  int count = 0;
  while (take(at, SEPARATORS)) count++;
  return count;
}

bool is_at_end(cursor at) {
  take_separators(&at);
  return at.depth ? is_one_of(*at.text, CLOSINGS) : !*at.text;
}

bool take_word(cursor *at, const char *word) {
  return peek(at) && word_is(at->text, word) && (at->text += strlen(word));
}

bool take_integer(cursor *at, int *value) {
  if (!at->depth || !isalpha((unsigned char)peek(at)))
    return peek(at) && read_integer(&at->text, value);
  const char *inside = at->text + word_length(at->text);
  if (*inside++ != '(') return read_integer(&at->text, value);
  return read_integer(&inside, value) && *inside == ')' && (at->text = inside + 1);
}

bool take_opening(cursor *at) {
  const int name = isalpha((unsigned char)peek(at)) ? word_length(at->text) : 0;
  if (!is_one_of(at->text[name], OPENINGS)) return false;
  at->text += name + 1;
  const size_t ranges = name ? strspn(at->text, DIGITS "., ") : 0;
  if (at->text[ranges] == '[' && memchr(at->text, '.', ranges)) at->text += ranges;
  return ++at->depth;
}

bool take_closing(cursor *at) { return at->depth && take(at, CLOSINGS) && at->depth--; }
