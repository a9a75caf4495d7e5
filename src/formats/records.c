#include "formats/records.h"

#include "util/bits.h"

#include <ctype.h>
#include <stddef.h>

static bool refuse_token(record_source *records, token token) {
  line_source *const source = &records->source;
  const bool may_be_row = token.kind == TOKEN_MARKS && !strpbrk(source->text, "23456789");
  return refuse(source, source->number, "unexpected '%.*s'; %s", TOKEN_TEXT(token),
                may_be_row && !records->marks.queen
                    ? "for a grid in other marks, give --queen MARK or --blocked MARK"
                    : "if the line is no board, begin it with #");
}

static void set_opening(record *record, const char *text) {
  *stpncpy(record->opening, text, (size_t)quoted_length(text, (int)strnlen(text, 40))) = '\0';
}

// ---- Lines ----

// In brackets, tabs and bars are only spaces; and so are tabs beside other separators.
static void drop_layout(char *text, bool in_brackets) {
  in_brackets |= strpbrk(text, "[{(") != NULL;
  if (!in_brackets && !strpbrk(text, ",;|")) return;
  while ((text = strpbrk(text, in_brackets ? "\t|" : "\t"))) *text = ' ';
}

// Between semicolons, "3,0" is 3.0.
static void point_decimals(char *text) {
  const char *const semicolon = strchr(text, ';');
  if (!semicolon || has_only(semicolon + 1, " ")) return;
  for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
    if (comma[1] != '0' || is_one_of(comma[1 + strspn(comma + 1, "0")], "," DIGITS)) return;
  while ((text = strchr(text, ','))) *text = '.';
}

// Moves to the next line that is neither blank nor a comment.
static bool advance_line(record_source *records, record *record) {
  char *const text = records->source.text;
  for (int blanks = 0; next_line(&records->source);) {
    blanks = has_only(text, " \f\v\"'") ? blanks + 1 : 0;
    record->gap = NQ_MAX(record->gap, blanks);
    if (blanks || is_comment(text, records->marks)) continue;
    drop_layout(text, records->depth);
    point_decimals(text);
    records->rest = text + strspn(text, " ");
    return true;
  }
  if (records->depth) refuse(&records->source, records->opened_at, "this bracket is never closed");
  return false;
}

// ---- Lists ----

// The next token, but for the names of wrappers, and for keys and settings such as dtype=int.
static token next_board_token(record_source *records, record *record) {
  for (const char **const text = &records->rest;;) {
    token name = next_token(text);
    if (name.kind == TOKEN_END && records->depth && advance_line(records, record)) continue;
    const size_t ranges = *name.text == '(' ? strspn(*text, DIGITS "., ") : 0; // array1d(1..8, [
    if ((*text)[ranges] == '[' && memchr(*text, '.', ranges)) *text += ranges;
    if (name.kind < TOKEN_CELLS || !isalpha((unsigned char)*name.text)) return name;
    const char *rest = *text + (**text == '(');
    if (records->depth && rest > *text && rest[strspn(rest, DIGITS ".-")] == ')') { // np.int64(3)
      name = next_token(&rest);
      *text = rest + (*rest == ')');
      return name;
    }
    if (is_one_of(**text, "([")) continue;
    if (!records->depth || record->tokens || next_token(&rest).kind != TOKEN_COLON) return name;
    set_opening(record, name.text);
    records->after_key = true;
    *text = rest;
    const token value = next_token(&rest);
    if (value.kind != TOKEN_OPEN && value.kind != TOKEN_FEN) *text = rest;
  }
}

// Whose move it is, and so on, may follow a FEN; another board may not.
static bool read_fen(record_source *records, record *record, token fen) {
  const char *const rest = records->rest + strspn(records->rest, " ");
  if (record->tokens || (!records->depth && (strchr(rest, '/') || is_one_of(*rest, DIGITS ".Qq"))))
    return refuse_token(records, fen);
  if (!records->depth) records->rest = "";
  record->kind = RECORD_FEN;
  *stpncpy(record->marks, fen.text, (size_t)NQ_MIN(fen.length, MOST_ITEMS)) = '\0';
  return records->after_list = true;
}

// Items and lists do not mix. True if the bracket ends a record.
static bool pass_bracket(record_source *records, const record *record, token bracket) {
  const bool opens = bracket.kind == TOKEN_OPEN, is_innermost = !opens && !records->after_list;
  if (opens ? record->tokens : !records->depth) return refuse_token(records, bracket);
  if (is_innermost && records->after_key)
    return refuse(&records->source, record->line, "these brackets hold no board");
  if (!records->depth) records->opened_at = records->source.number;
  records->depth += opens ? 1 : -1;
  records->after_list = !opens;
  records->after_row = records->after_key = false;
  if (!records->depth) records->rest += strspn(records->rest, ",;.\" ");
  return is_innermost || record->tokens;
}

// Reads up to a bracket, or the end of a line outside brackets. False if that makes no record.
static bool read_items(record_source *records, record *record) {
  if (!records->depth && !records->after_list && !records->marks.queen && !records->marks.blocked)
    add_plain_cells(record, &records->rest);
  for (int field = 0, colons = 0;;) { // the first item since a separator
    const token token = next_board_token(records, record);
    if (!record->tokens) record->line = records->source.number;
    switch (token.kind) {
    case TOKEN_END: return record->parting;
    case TOKEN_FEN: return read_fen(records, record, token);
    case TOKEN_OPEN:
    case TOKEN_CLOSE:
      if (colons && 2 * colons != record->tokens) return refuse_token(records, token);
      if (colons) record->commas[0] = 0;
      return pass_bracket(records, record, token);
    case TOKEN_COLON: // as in {0: 1, 1: 3}
      if (!records->depth || record->tokens != 2 * colons++ + 1)
        return refuse_token(records, token);
      // fall through
    case TOKEN_SEPARATOR:
      add_separator(record, *token.text);
      field = record->width;
      break;
    default:
      if ((records->after_list && !records->after_row) || !add_token(record, token, records->marks))
        return refuse_token(records, token);
      record->is_json = records->depth && is_one_of(*records->rest, "\"'");
      if (!record->is_json || record->width == field + 1) break;
      records->rest += strspn(records->rest, "\"', "); // past a row in quotes
      return records->after_list = records->after_row = true;
    }
  }
}

// ---- Records ----

// Reads the line's next record, if it has one. `shared` brackets are around the last one too.
static bool read_on(record_source *records, record *record, int last_depth, int shared) {
  for (const char *text; *(text = records->rest) || records->depth;) {
    clear_items(record);
    record->depth = records->depth;
    shared = NQ_MIN(shared, records->depth);
    const bool is_record = read_items(records, record);
    if (*records->source.error) break;
    if (!is_record) continue;
    record->is_sibling = record->depth == last_depth && shared >= NQ_MAX(last_depth - 1, 0);
    if (record->kind != RECORD_FEN) finish_items(record, text, records->marks);
    return true;
  }
  return false;
}

// A line is tried as a board first, and only then as a title.
static void read_record(record_source *records, record *record, int last_depth) {
  line_source *const source = &records->source;
  if (*source->error || (records->rest && read_on(records, record, last_depth, records->depth)) ||
      !advance_line(records, record))
    return;
  const char *const text = records->rest;
  record->line = source->number;
  set_opening(record, text);
  records->after_list = records->after_row = records->after_key = false;
  if (is_rule(text, records->marks)) {
    record->kind = RECORD_RULE;
  } else {
    record->label = take_label(&records->rest);
    const bool is_heading = record->label && has_only(records->rest, " \t,;\"");
    if (!is_heading && read_on(records, record, last_depth, -1)) return;
    if (!is_heading && (source->number != record->line || !is_title(text))) {
      refuse(source, record->line, "unexpected '%s'", record->opening);
      return;
    }
    record->kind = RECORD_TITLE;
    *source->error = '\0';
  }
  clear_items(record);
  record->depth = records->depth = 0;
  records->rest = "";
}

static const record the_end = {.kind = RECORD_END};

static record *slot(record_source *records, size_t index) {
  return &records->ring[index % (LOOKAHEAD + 1)];
}

const record *peek(record_source *records, int ahead) {
  if (ahead >= LOOKAHEAD) return &the_end;
  for (; records->made < records->taken + (size_t)(ahead + 1); records->made++) {
    record *const next = memset(slot(records, records->made), 0, offsetof(record, marks) + 1);
    read_record(records, next, slot(records, records->made - 1)->depth);
  }
  return slot(records, records->taken + (size_t)ahead);
}

const record *glance(record_source *records, int ahead) {
  const bool is_read =
      records->taken + (size_t)ahead < records->made || *records->rest || records->depth;
  return !is_read && input_pauses(&records->source) ? &the_end : peek(records, ahead);
}
