#include "formats/records.h"

#include "util/bits.h"

#include <ctype.h>
#include <string.h>

bool refuse_token(record_source *records, token token) {
  line_source *const source = &records->source;
  if (token.kind == TOKEN_END) return refuse(source, source->number - 1, "the file ends too soon");
  return refuse(source, source->number, "unexpected '%.*s'", TOKEN_TEXT(token));
}

bool refuse_large_board(line_source *source, long line) {
  return refuse(source, line, "the board is larger than %d x %d", NQ_MAX_N, NQ_MAX_N);
}

// A tab parts cells only where nothing else does.
static bool advance_line(record_source *records) {
  char *const text = records->source.text;
  records->rest = "";
  if (!next_line(&records->source)) return false;
  if (records->depth || strpbrk(text, ",;|[{("))
    for (char *tab = text; (tab = strchr(tab, '\t'));) *tab = ' ';
  records->rest = text;
  return true;
}

token take_token(record_source *records) {
  token token = next_token(&records->rest);
  while (token.kind == TOKEN_END && advance_line(records)) token = next_token(&records->rest);
  return token;
}

// ---- Items ----

bool is_faint(const record *record) {
  const unsigned marks = record->kinds & ~GAPS;
  return record->kind == RECORD_ITEMS &&
         (!marks || marks == 1 << ITEM_DASH || marks == 1 << ITEM_UNDERSCORE);
}

// A rule may be of any length, so running out of room is judged later.
static void add_item(record *record, item item) {
  record->kinds |= 1U << item.kind;
  if (record->count < MOST_ITEMS) record->items[record->count++] = item;
}

static item number_item(int number) {
  return (item){.kind = number ? ITEM_NUMBER : ITEM_ZERO, .number = number};
}

item token_item(token token) {
  return token.kind == TOKEN_NUMBER ? number_item(token.number)
                                    : (item){ITEM_SQUARE, token.number, token.file};
}

static item cell_item(char mark) {
  switch (tolower((unsigned char)mark)) {
  case 'q': return (item){.kind = ITEM_QUEEN};
  case 'x': return (item){.kind = ITEM_BLOCK};
  case '.': return (item){.kind = ITEM_DOT};
  case '-': return (item){.kind = ITEM_DASH};
  case '_': return (item){.kind = ITEM_UNDERSCORE};
  case '|': return (item){.kind = ITEM_BAR_GAP};
  case '\t': return (item){.kind = ITEM_TAB_GAP};
  case ',':
  case ';': return (item){.kind = ITEM_COMMA_GAP};
  default: return number_item(mark - '0');
  }
}

static void add_token(record *record, token token) {
  if (!record->tokens++) record->first = token;
  if (token.kind == TOKEN_CELLS)
    for (int i = 0; i < token.length; i++) add_item(record, cell_item(token.text[i]));
  else
    add_item(record, token_item(token));
}

// A number that stands alone, such as 2413, is an item for each digit.
static void split_digits(record *record) {
  const token digits = record->first;
  if (record->count != 1 || !record->tokens || digits.kind != TOKEN_NUMBER || digits.number < 0)
    return;
  record->count = 0;
  record->kinds = 0;
  for (int i = 0; i < digits.length; i++) add_item(record, cell_item(digits.text[i]));
}

// Where empty cells are written out, tabs and the separators at either end are only layout.
static void drop_layout(record *record) {
  bool is_written_out = false;
  for (int i = 0; i < record->count; i++) // a first 0 may be the row's label
    is_written_out |= is_one_of(record->items[i], i ? EMPTY_MARKS : EMPTY_MARKS & ~NUMBERS);
  if (!is_written_out || !(record->kinds & GAPS)) return;
  int end = record->count;
  while (is_one_of(record->items[end - 1], GAPS)) end--;
  record->count = 0;
  record->kinds = 0;
  for (int i = 0; i < end; i++)
    if (!is_one_of(record->items[i], record->count ? 1 << ITEM_TAB_GAP : GAPS))
      add_item(record, record->items[i]);
}

// ---- Lines ----

// A title begins with a word or has a long one, and has little else. A board with a stray word in
// it must be refused, not skipped. Sets `word` to the first that makes the line a title.
static bool is_title(const char *text, token *word) {
  enum { LONG_WORD = 3, SHORTEST_BOARD = 4 };
  *word = next_token(&text);
  if (strspn(word->text, "#$") || strncmp(word->text, "//", 2) == 0) return true;
  if (word->kind == TOKEN_FEN) return false;
  int words = 0, items = 0, items_before_word = 0;
  for (token token = *word; token.kind != TOKEN_END; token = next_token(&text)) {
    words += token.kind == TOKEN_WORD;
    items += token.kind == TOKEN_NUMBER || token.kind == TOKEN_SQUARE ||
             (token.kind == TOKEN_CELLS && !strspn(token.text, "-_"));
    if (items - items_before_word == SHORTEST_BOARD) return false;
    if (token.kind != TOKEN_WORD) continue;
    if (word->kind != TOKEN_WORD && (token.length >= LONG_WORD || !items)) *word = token;
    items_before_word = items;
  }
  return word->kind == TOKEN_WORD && items <= 2 * words + 1;
}

static bool is_rule(const char *text) {
  return strpbrk(text, "+=*") && !text[strspn(text, "+=*-_|: \t")];
}

// Sets the kind of a line that is one record whatever it holds. False for any other.
static bool read_whole_line(record_source *records, record *record) {
  const char *const text = records->rest;
  record->first = next_token(&records->rest);
  if (token_is(record->first, "letting")) {
    record->kind = RECORD_LETTING;
    return true;
  }
  const bool title = is_title(text, &record->first);
  if (title) record->kind = RECORD_TITLE;
  records->rest = title || is_rule(text) ? "" : text;
  return title;
}

// ---- Records ----

static bool pass_bracket(record_source *records, token bracket) {
  if (bracket.kind == TOKEN_OPEN) {
    if (!records->depth++) records->opened_at = records->source.number;
    return true;
  }
  if (!records->depth) return refuse_token(records, bracket);
  if (--records->depth) return true;
  // "(0,1) (1,3)" must not pass for two small boards.
  records->rest += strspn(records->rest, ",;.\" ");
  return !*records->rest || refuse_token(records, next_token(&records->rest));
}

// Reads items up to the end of a record, and is false if there was none. Between the items of a
// list in brackets it goes on to the next line.
static bool read_items(record_source *records, record *record) {
  char separator = '\0'; // the last token, if it was one
  int field = 0;         // the first item since a separator
  for (bool at_start = true;; at_start = false) {
    const token token = records->depth ? take_token(records) : next_token(&records->rest);
    if (at_start || !record->count) record->line = records->source.number;
    switch (token.kind) {
    case TOKEN_SEPARATOR:
      if (separator || (at_start && *token.text != '|')) add_item(record, cell_item(*token.text));
      separator = *token.text;
      record->has_bars |= separator == '|';
      field = record->count;
      continue;
    case TOKEN_NUMBER:
    case TOKEN_SQUARE:
    case TOKEN_CELLS:
      add_token(record, token);
      separator = '\0';
      // ["..Q.", "Q...", has a row in each string.
      if (records->depth && record->count > field + 1 && strspn(records->rest, "\"'")) return true;
      continue;
    case TOKEN_FEN:
      if (record->tokens || strchr(records->rest, '/')) return refuse_token(records, token);
      record->kind = RECORD_FEN;
      record->first = token;
      if (!records->depth) records->rest = ""; // whose move it is, and so on
      return true;
    case TOKEN_END:
    case TOKEN_OPEN:
    case TOKEN_CLOSE:
      if (separator && separator != '|') add_item(record, cell_item(separator));
      if (token.kind == TOKEN_END) return record->count && !records->depth;
      // A lone comma is what parts two lists.
      return pass_bracket(records, token) && (record->tokens || record->count > 2);
    default: return refuse_token(records, token);
    }
  }
}

static void read_record(record_source *records, record *record) {
  line_source *const source = &records->source;
  bool after_blank_line = false;
  while (!*source->error) {
    record->kind = RECORD_ITEMS;
    record->tokens = record->count = 0;
    record->has_bars = false;
    record->kinds = 0;
    if (!records->rest || !*records->rest) {
      if (!advance_line(records)) break;
      after_blank_line |= !records->rest[strspn(records->rest, " ")];
      record->line = source->number;
      record->after_blank_line = after_blank_line;
      if (!records->depth && read_whole_line(records, record)) return;
    }
    record->depth = records->depth;
    if (!read_items(records, record)) continue;
    if (!record->depth) split_digits(record);
    if (record->count == MOST_ITEMS && !is_faint(record)) {
      refuse_large_board(source, record->line);
      break;
    }
    record->after_blank_line = after_blank_line;
    drop_layout(record);
    if (!*source->error) return;
  }
  if (records->depth) refuse(source, records->opened_at, "this bracket is never closed");
  record->kind = RECORD_END;
}

const record *peek_record(record_source *records) {
  if (!records->has_next) read_record(records, &records->next);
  records->has_next = true;
  return &records->next;
}

void take_record(record_source *records) { records->has_next = false; }
