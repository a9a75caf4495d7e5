#include "formats/records.h"

static bool refuse_token(record_source *records, token token) {
  const bool may_be_row =
      token.kind == TOKEN_MARKS && !records->queen && !strpbrk(records->source.text, "23456789");
  return refuse(&records->source, records->source.number, "unexpected '%.*s'%s", TOKEN_TEXT(token),
                may_be_row ? "; for a grid in other marks, give --queen MARK" : "");
}

void skip_record(record_source *records, const record *record) {
  if (record->line_kind != LINE_COMMENT && !records->skipped++) records->first_skipped = *record;
}

// A tab parts cells only where nothing else does.
static bool advance_line(record_source *records) {
  char *const text = records->source.text;
  const bool has_line = next_line(&records->source);
  if (records->depth || strpbrk(text, ",;|[{("))
    for (char *tab = text; (tab = strchr(tab, '\t'));) *tab = ' ';
  records->rest = has_line ? text : "";
  return has_line;
}

// ---- Items ----

// A rule may be of any length, so running out of room is judged later.
void add_item(record *record, int mark, int number) {
  if (record->count == MOST_ITEMS) return;
  record->numbers[record->count] = number;
  record->marks[record->count++] =
      (char)(mark == 'n' && (number == 0 || number == 1) ? '0' + number : mark);
  record->marks[record->count] = '\0';
}

static void add_cells(record *record, token cells, const char *queen) {
  const size_t queen_length = queen && strcmp(queen, "1") != 0 ? strlen(queen) : 0;
  for (const char *at = cells.text; at < cells.text + cells.length; at++)
    if (queen_length && !strncasecmp(at, queen, queen_length)) {
      add_item(record, 'Q', 0);
      at += queen_length - 1;
    } else if (*at >= '0' && *at <= '9') {
      add_item(record, 'n', *at - '0');
    } else if (at == cells.text || (*at & 0xc0) != 0x80) { // one mark for each character
      add_item(record, queen && !is_one_of(*at, EMPTIES) ? '~' : *at == 'q' ? 'Q' : *at, 0);
    }
}

// Keeps every `step`th item of those before `end`, but no gaps before the first, and no tabs.
static void keep_items(record *items, int end, int step) {
  const record all = *items;
  items->count = 0;
  for (int i = 0; i < end; i += step)
    if (!is_one_of(all.marks[i], items->count ? "\t" : GAPS))
      add_item(items, all.marks[i], all.numbers[i]);
}

static void drop_layout(record *record, const char *queen) {
  // Where empty cells are written out, tabs and the separators at either end are only layout. A
  // first 0 may be the row's label.
  const char *const marks = record->marks;
  int end = record->count;
  while (end && is_one_of(marks[end - 1], GAPS)) end--;
  const bool is_lone = record->tokens == 1 && record->count == end + 1 && is_one_of(*marks, "ns0");
  if (strpbrk(marks, GAPS) && (is_lone || strpbrk(marks + (*marks == '0'), EMPTIES)))
    keep_items(record, end, 1);

  // A number that stands alone, such as 2413, is an item for each digit.
  const token first = record->first;
  if (record->count == 1 && !record->depth && first.kind == TOKEN_NUMBER &&
      (strspn(first.text, "0123456789") == (size_t)first.length || token_is(first, "1."))) {
    record->count = 0;
    add_cells(record, first, queen);
  }

  // "1,0;3,0" has decimal commas.
  bool has_zeros = record->is_in_twos &= record->count % 2 == 0 && has_marks(record, NUMBERS);
  for (int i = 1; has_zeros && i < record->count; i += 2) has_zeros = marks[i] == '0';
  if (has_zeros) keep_items(record, record->count, 2);
  record->is_in_twos &= !has_zeros;
  record->is_faint =
      has_marks(record, GAPS "-") || has_marks(record, GAPS "_") || has_marks(record, GAPS "~");
}

// ---- Records ----

static bool pass_bracket(record_source *records, record *record, token bracket) {
  if (bracket.kind == TOKEN_OPEN) {
    if (!records->depth++) records->opened_at = records->source.number;
    return true;
  }
  if (!records->depth--) return refuse_token(records, bracket);
  record->begins_list |= !record->tokens;
  if (records->depth) return true;
  // "[.][Q][.][.]" must not pass for four small boards.
  records->rest += strspn(records->rest, ",;.\" ");
  return !*records->rest || record->count > 1 || refuse_token(records, next_token(&records->rest));
}

// Reads items up to the end of a record, and is false if there was none. Between the items of a
// list in brackets it goes on to the next line.
static bool read_items(record_source *records, record *record) {
  char parting = ' ', joint = ' '; // what came after the last item, and after the first
  bool alternates = true;
  int field = 0; // the first item since a separator
  for (bool at_start = true;; at_start = false) {
    token token;
    do token = next_board_token(&records->rest, records->depth, records->queen);
    while (token.kind == TOKEN_END && records->depth && advance_line(records));
    if (at_start || !record->count) record->line = records->source.number;
    switch (token.kind) {
    case TOKEN_SEPARATOR:
      if (is_one_of(parting, ";" GAPS) || (at_start && *token.text != '|'))
        add_item(record, *token.text == ';' ? ',' : *token.text, 0);
      parting = *token.text;
      record->has_bars |= parting == '|';
      field = record->count;
      continue;
    case TOKEN_COLON:
      if (token.number) skip_record(records, record);
      if (parting == ' ' || !token.length) parting = ':';
      continue;
    case TOKEN_NUMBER:
    case TOKEN_SQUARE:
    case TOKEN_CELLS:
      if (!record->tokens) record->first = token;
      if (record->tokens == 1) joint = parting;
      alternates &= !record->tokens || (parting == joint) == record->tokens % 2;
      record->is_in_twos = ++record->tokens >= (joint == ':' ? 4 : 6) && alternates &&
                           (joint == ':' || joint == ',');
      if (token.kind == TOKEN_SQUARE) add_item(record, 's', token.file);
      if (token.kind != TOKEN_CELLS)
        add_item(record, token.kind == TOKEN_SQUARE ? 's' : 'n', token.number);
      if (token.kind == TOKEN_CELLS) add_cells(record, token, records->queen);
      parting = ' ';
      // ["..Q.", "Q...", has a row in each string.
      if (records->depth && token.kind == TOKEN_CELLS && record->count > field + 1 &&
          is_one_of(*records->rest, "\"'"))
        return true;
      continue;
    case TOKEN_FEN:
      // Whose move it is, and so on, may follow; another board may not.
      if (record->tokens || strchr(records->rest, '/') ||
          (!records->depth && strspn(records->rest + strspn(records->rest, " "), "0123456789.Qq")))
        return refuse_token(records, token);
      record->kind = RECORD_FEN;
      record->first = token;
      if (!records->depth) records->rest = "";
      return true;
    case TOKEN_END:
    case TOKEN_OPEN:
    case TOKEN_CLOSE:
      if (is_one_of(parting, ",;\t")) add_item(record, parting == ';' ? ',' : parting, 0);
      if (token.kind == TOKEN_END) return record->count && !records->depth;
      // A lone comma is what parts two lists.
      return pass_bracket(records, record, token) && (record->tokens || record->count > 2);
    default: return refuse_token(records, token);
    }
  }
}

// Rows such as ". Q . ." and "0,1,0,0" are the bulk of large files, and need no tokenizer.
static bool read_plain_row(record_source *records, record *record) {
  static const bool is_plain[256] = {
      ['.'] = true, ['0'] = true, ['1'] = true, ['Q'] = true, ['x'] = true};
  const char *at = records->rest;
  const int gap = *at ? at[1] : '\0';
  int count = 0;
  for (; (gap == ' ' || gap == ',') && count < NQ_MAX_N && is_plain[(unsigned char)*at] &&
         (at[1] == gap || !at[1]);
       at += 1 + !!at[1]) {
    record->numbers[count] = *at == '1';
    record->marks[count++] = *at;
  }
  if (*at || count < 4 || records->queen) count = 0;
  record->marks[record->tokens = record->count = count] = '\0';
  if (count) records->rest = "";
  return count;
}

// Goes past the line's label. True if the line is prose, which is one record whatever it holds.
static bool begin_line(record_source *records, record *record) {
  const char *const text = records->rest + strspn(records->rest, " ");
  *stpncpy(record->opening, text, (size_t)quoted_length(text, (int)strlen(text))) = '\0';
  const line_kind kind = record->line_kind = judge_line(&records->rest, records->queen);
  record->has_label = records->rest > text;
  if (kind == LINE_DAMAGED) return refuse_token(records, next_token(&records->rest));
  if (kind == LINE_STATEMENT) { // its value is the next record
    record->has_label = token_is(record->first = next_token(&records->rest), "letting");
    if (record->has_label) record->first = next_token(&records->rest);
    records->rest += strspn(records->rest, " =beBE");
  } else if (kind != LINE_BOARD) {
    records->rest = "";
  }
  if (kind > LINE_RULE) record->kind = RECORD_PROSE;
  return kind > LINE_RULE;
}

const record *peek_record(record_source *records) {
  line_source *const source = &records->source;
  record *const record = &records->next;
  if (records->has_next) return record;
  records->has_next = true;
  record->after_blank_line = record->begins_list = false;
  while (true) {
    record->kind = *source->error ? RECORD_END : RECORD_ITEMS;
    record->depth = records->depth;
    record->line_kind = LINE_BOARD;
    record->first.kind = TOKEN_END;
    record->marks[record->tokens = record->count = 0] = '\0';
    record->has_bars = record->is_faint = record->is_in_twos = false;
    if (*source->error) return record;
    if (!*records->rest) {
      if (!advance_line(records)) break;
      record->after_blank_line |= !records->rest[strspn(records->rest, " ")];
      record->line = source->number;
      if (!records->depth && (read_plain_row(records, record) || begin_line(records, record)))
        return record;
    }
    if (!read_items(records, record)) continue;
    drop_layout(record, records->queen);
    if (record->count == MOST_ITEMS && !record->is_faint) refuse(source, record->line, TOO_LARGE);
    if (!*source->error) return record;
  }
  if (records->depth) refuse(source, records->opened_at, "this bracket is never closed");
  record->kind = RECORD_END;
  return record;
}
