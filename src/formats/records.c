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

// ---- Items ----

// A rule may be of any length, so running out of room is judged later.
static bool add_item(record *record, int mark, int number) {
  if (record->count == MOST_ITEMS) return true;
  record->numbers[record->count] = (short)number;
  record->marks[record->count++] = (char)(mark == 'n' && !(number & ~1) ? '0' + number : mark);
  record->marks[record->count] = '\0';
  return true;
}

static size_t mark_length(const char *text, const char *mark) {
  return mark && !strncasecmp(text, mark, strlen(mark)) ? strlen(mark) : 0;
}

// Adds an item for each character. False if one of them is no cell.
static bool add_cells(record *record, const char *at, size_t length, named_marks marks) {
  for (const char *const end = at + length; at < end;) {
    const size_t queen = mark_length(at, marks.queen), block = mark_length(at, marks.blocked);
    const int mark = block && (!queen || *at == *marks.blocked) ? '#'
                     : queen && *at != '1'                      ? 'Q'
                     : isdigit((unsigned char)*at)              ? 'n'
                     : marks.queen && *at != '-' && *at != '_'  ? '.'
                                                                : is_one_of(*at, "QqXx.-_") * *at;
    if (!mark) return false;
    add_item(record, mark == 'q' ? 'Q' : mark, *at - '0');
    for (at += NQ_MAX(1, NQ_MAX(queen, block)); (*at & 0xc0) == 0x80;) at++;
  }
  return true;
}

static bool add_token(record *record, token token, named_marks marks) {
  if (!record->tokens++) record->value = token.number;
  if (token_is(token, marks.queen) || token_is(token, marks.blocked)) token.kind = TOKEN_CELLS;
  if (token.kind == TOKEN_NUMBER) return add_item(record, 'n', token.number);
  if (token.kind == TOKEN_SQUARE)
    return add_item(record, 's', 64 * NQ_MIN(token.number, 63) + NQ_MIN(token.file, 63));
  // Shading, such as |###|, is one cell.
  const bool is_shading = record->has_bars && token.kind == TOKEN_MARKS && token.text[-1] == '|' &&
                          token.text[token.length] == '|' &&
                          !memcmp(token.text, token.text + 1, (size_t)token.length - 1);
  return (token.kind == TOKEN_CELLS ||
          (token.kind == TOKEN_MARKS && !token_has(token, "23456789"))) &&
         add_cells(record, token.text, is_shading ? 1 : (size_t)token.length, marks);
}

// Where empty cells are written out, and around a lone value, the blanks at either end are only
// layout. A first 0 may be the row's label.
static void trim_blanks(record *record) {
  char *const marks = record->marks;
  const bool is_lone = record->tokens == 1 && (record->label || record->count == 2) &&
                       is_one_of(*marks, NUMBERS "s");
  if (record->has_bars || !(is_lone || strpbrk(marks + (*marks == '0'), ".-_0"))) return;
  while (marks[record->count - 1] == ' ') marks[--record->count] = '\0';
  const size_t blanks = strspn(marks, " "), left = (size_t)(record->count -= (int)blanks);
  memmove(marks, marks + blanks, left + 1);
  memmove(record->numbers, record->numbers + blanks, left * sizeof *record->numbers);
}

// ---- Lines ----

// Tabs part cells only where nothing else does, "12:" is a number, and so is "3,0" beside
// semicolons.
static void simplify_separators(char *text, bool in_brackets) {
  const char *const idle = in_brackets || strpbrk(text, "[{(") ? "\t|"
                           : strpbrk(text, ",;|")              ? "\t"
                                                               : "";
  for (char *at = text; (at = strpbrk(at, idle));) *at = ' ';
  char *const colon = text + strspn(text, " " DIGITS);
  if (*colon == ':' && colon > text && !in_brackets && has_only(colon + 1, " ")) *colon = ' ';
  const char *const semicolon = strchr(text, ';');
  if (!semicolon || has_only(semicolon + 1, " ")) return;
  for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
    if (comma[1] != '0' || is_one_of(comma[1 + strspn(comma + 1, "0")], "," DIGITS)) return;
  for (char *comma = text; (comma = strchr(comma, ','));) *comma = '.';
}

// Moves to the next line that is neither blank nor a comment.
static bool advance_line(record_source *records, record *record) {
  char *const text = records->source.text;
  for (int blanks = 0; next_line(&records->source);) {
    blanks = has_only(text, " \f\"'") ? blanks + 1 : 0;
    record->gap = NQ_MAX(record->gap, blanks);
    if (blanks || is_comment(text, records->marks)) continue;
    simplify_separators(text, records->depth);
    return (records->rest = text + strspn(text, " "));
  }
  return records->depth &&
         refuse(&records->source, records->opened_at, "this bracket is never closed");
}

static void set_opening(record *record, const char *text) {
  *stpncpy(record->opening, text, (size_t)quoted_length(text, (int)strnlen(text, 40))) = '\0';
}

// The next token, but for the names of wrappers, and for keys and settings such as dtype=int.
static token next_in_list(record_source *records, record *record) {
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
    record->has_key = true;
    *text = rest;
    const token value = next_token(&rest);
    if (value.kind != TOKEN_OPEN && value.kind != TOKEN_FEN) *text = rest;
  }
}

// ---- Records ----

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

// Items and lists do not mix. True if the bracket ends a record, which may be empty.
static bool pass_bracket(record_source *records, const record *record, token bracket) {
  const bool opens = bracket.kind == TOKEN_OPEN, is_innermost = !opens && !records->after_list;
  if (opens ? record->tokens : !records->depth) return refuse_token(records, bracket);
  if (!records->depth) records->opened_at = records->source.number;
  records->depth += opens ? 1 : -1;
  records->after_list = !opens;
  if (!records->depth) records->rest += strspn(records->rest, ",;.\" ");
  return is_innermost || record->tokens;
}

// Reads up to a bracket, or the end of a line outside brackets. False if that makes no record.
static bool read_items(record_source *records, record *record) {
  char parting = '^', joint = 0; // what came since the last item or the start, and after the first
  bool alternates = true;
  for (int field = 0;;) { // the first item since a separator
    const token token = next_in_list(records, record);
    if (!record->tokens) record->line = records->source.number;
    if (token.kind <= TOKEN_CLOSE) {
      const bool parts = token.kind == TOKEN_SEPARATOR,
                 is_outside = parts ? parting == '^' && *token.text == '|' : parting == '|';
      if (is_one_of(parting, parts ? "^,;|\t" : ",;|\t"))
        add_item(record, is_outside ? '|' : ' ', 0);
      record->is_in_twos = alternates && is_one_of(joint, ",:") && record->tokens % 2 == 0 &&
                           (record->tokens > 2 || joint == ':');
      if (token.kind == TOKEN_END) return record->tokens || (record->count && !records->after_list);
      if (!parts) return pass_bracket(records, record, token);
      record->has_bars |= (parting = *token.text) == '|';
      field = record->count;
    } else if (*token.text == ':' && records->depth && parting == ' ' && record->tokens % 2 &&
               (record->tokens == 1 || joint == ':')) {
      parting = ':';
    } else if (token.kind == TOKEN_FEN) {
      return read_fen(records, record, token);
    } else {
      if (record->tokens == 1) joint = parting;
      alternates &= !record->tokens || (parting == joint) == record->tokens % 2;
      if ((records->after_list && !records->depth) || (joint == ':' && !alternates) ||
          !add_token(record, token, records->marks))
        return refuse_token(records, token);
      parting = ' ';
      record->is_json = records->depth && is_one_of(*records->rest, "\"'");
      if (record->is_json && record->count > field + 1 && joint != ':') { // a row in quotes
        records->rest += strspn(records->rest, "\"', ");
        return records->after_list = true;
      }
    }
  }
}

// Reads the next record of the line, if it has one more.
static bool read_on(record_source *records, record *record, const struct record *last, int shared) {
  for (const char *text; *(text = records->rest) || records->depth;) {
    record->kind = RECORD_ITEMS;
    record->marks[record->count = 0] = '\0';
    record->depth = records->depth;
    record->has_key = false;
    shared = NQ_MIN(shared, records->depth); // the brackets around both this record and the last
    const bool is_read = read_items(records, record);
    if (*records->source.error) break;
    if (!is_read) continue;
    record->is_sibling = record->depth == last->depth && shared >= NQ_MAX(record->depth - 1, 0);
    if (record->kind == RECORD_FEN) return true;
    if (record->has_key) record->marks[record->count = 0] = '\0'; // settings alone are no board
    trim_blanks(record);
    const size_t digits = strspn(text += strspn(text, " \t,;\""), DIGITS);
    record->is_digits =
        digits && record->tokens == 1 && !record->depth && has_marks(record, NUMBERS);
    if (record->is_digits) record->count = 0;
    return add_cells(record, text, record->is_digits ? digits : 0, records->marks);
  }
  return false;
}

// A line is tried as a board first, and only then as a title.
static void read_record(record_source *records, record *record, const struct record *last) {
  line_source *const source = &records->source;
  memset(record, 0, offsetof(struct record, marks) + 1);
  if (records->rest && !*source->error && read_on(records, record, last, records->depth)) return;
  while (advance_line(records, record)) {
    const char *const text = records->rest;
    const long line = record->line = source->number;
    set_opening(record, text);
    records->after_list = false;
    const bool is_drawn = is_rule(text, records->marks);
    const bool is_heading = !is_drawn && (record->label = take_label(&records->rest)) &&
                            has_only(records->rest, " \t,;\"");
    if (!is_drawn && !is_heading && read_on(records, record, last, -1)) return;
    if (*source->error && (source->number != line || !is_title(text))) break;
    if (!is_drawn && !is_heading && !*source->error) continue;
    record->kind = is_drawn ? RECORD_RULE : RECORD_TITLE;
    record->depth = record->tokens = records->depth = *source->error = 0;
    records->rest = "";
    return;
  }
  record->kind = RECORD_END;
  record->depth *= *source->error != 0;
  record->marks[record->tokens = record->count = 0] = 0;
}

static const record no_record = {.kind = RECORD_END};

const record *peek(record_source *records, int ahead) {
  if (ahead >= LOOKAHEAD) return &no_record;
  for (record *const ring = records->ring; records->made < records->taken + (size_t)(ahead + 1);
       records->made++)
    read_record(records, &ring[records->made % (LOOKAHEAD + 1)],
                &ring[(records->made - 1) % (LOOKAHEAD + 1)]);
  return &records->ring[(records->taken + (size_t)ahead) % (LOOKAHEAD + 1)];
}

const record *glance(record_source *records, int ahead) {
  const bool needs_line =
      records->taken + (size_t)ahead >= records->made && !*records->rest && !records->depth;
  return needs_line && input_pauses(&records->source) ? &no_record : peek(records, ahead);
}
