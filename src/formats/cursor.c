#include "formats/cursor.h"

enum { MOST_HELD = 5000 }; // enough for 32 x 32 pairs, with each number and bracket on its own line

static void replace_all(char *text, char old, char new) {
  for (text = strchr(text, old); text; text = strchr(text, old)) *text = new;
}

// In a line that has other separators or brackets, a tab is only a space. In a line that is
// separated by semicolons, the comma in "3,0" is a decimal point.
static void simplify_separators(char *text) {
  if (strchr(text, '\t') && strpbrk(text, ",;|" OPENINGS)) replace_all(text, '\t', ' ');
  const char *const semicolon = strchr(text, ';');
  if (!semicolon || has_only(semicolon + 1, " ")) return;
  for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
    if (comma[1] != '0' || is_one_of(comma[1 + strspn(comma + 1, "0")], "," DIGITS)) return;
  replace_all(text, ',', '.');
}

static line *line_after(board_text *file, line *last) {
  line_source *const source = &file->source;
  long comment = 0;
  for (int gap = 0, blanks = 0; !last->next && next_line(source); gap = NQ_MAX(gap, blanks)) {
    char *const text = source->text + span_of(source->text, " ");
    blanks = has_only(text, " " QUOTES) ? NQ_MIN(blanks + 1, MOST_HELD) : 0;
    if (blanks) continue;
    if (is_comment(text, file->marks)) {
      comment = source->number;
      continue;
    }
    simplify_separators(text);
    const size_t size = strlen(text) + 1;
    line *const next = file->held++ < MOST_HELD ? malloc(sizeof *next + size) : NULL;
    if (next)
      *next = (line){last, NULL, source->number, gap, comment, memcpy(next + 1, text, size)};
    if (!next) refuse(source, source->number, "too many lines for one board");
    last->next = next;
  }
  file->end.number = source->number;
  file->is_cut_short = *source->error;
  return last->next ? last->next : &file->end;
}

void forget_lines(board_text *file, const line *kept) {
  for (line *old = file->start.next; old && old != kept; old = file->start.next) {
    if (kept && old->next == kept) return;
    file->start.next = old->next;
    file->held--;
    free(old);
  }
}

cursor open_text(board_text *file) {
  file->start.text = file->end.text = "";
  return (cursor){file, &file->start, "", 0};
}

bool take_line(cursor *at) {
  at->line = line_after(at->file, at->line);
  at->text = at->line->text;
  return *at->text;
}

char peek_far(cursor *at) {
  for (;; take_line(at)) {
    while (is_one_of(*at->text, " " QUOTES) || (at->depth && is_one_of(*at->text, "\t|")))
      at->text++;
    if (*at->text || !at->depth || !*at->line->text) return *at->text;
  }
}

bool begins_string(cursor *at) {
  return at->depth && peek(at) && at->text > at->line->text && is_one_of(at->text[-1], QUOTES);
}

bool take_integer(cursor *at, int *value) {
  const int name = is_letter(peek(at)) && at->depth ? word_length(at->text) : 0;
  if (!name || at->text[name] != '(') return advance(at, integer_length(at->text, value));
  const int length = integer_length(at->text + name + 1, value);
  return length && at->text[name + 1 + length] == ')' && advance(at, name + length + 2);
}

bool take_opening(cursor *at) {
  const int name = is_letter(peek(at)) ? word_length(at->text) : 0;
  if (!is_one_of(at->text[name], OPENINGS)) return false;
  at->text += name + 1;
  at->depth++;
  const size_t ranges = name ? strspn(at->text, DIGITS "., ") : 0;
  if (at->text[ranges] == '[' && memchr(at->text, '.', ranges)) at->text += ranges;
  return true;
}

bool take_closing(cursor *at) {
  if (!at->depth || !take(at, CLOSINGS)) return false;
  at->depth--;
  return true;
}
