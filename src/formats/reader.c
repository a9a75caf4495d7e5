// The grammar of a file. A list may have any kind of brackets, and span lines.
//
//   file  = {blank | comment | rule | csplib | [label] (board | {list}) | title}
//   list  = [wrapper] "[" (board | {[key] (list | fen | string) | setting}) "]"
//   board = fen | squares | pairs | grid | columns | digits
#include "formats/spellings.h"

#include <stdio.h>

outcome refuse_word(board_reader *reader, cursor at) {
  if (!peek(&at) && at.depth) return REFUSE("a bracket is never closed");
  if (!*at.text) return REFUSE_AT(at.line->number, "the line ends too soon");
  const int length = NQ_MAX(word_length(at.text), 1);
  const char *advice = "if the line is no board, begin it with #";
  if (word_length(at.text) && !is_prose(at.text) && !strpbrk(at.line->text, "23456789") &&
      !reader->file.marks.queen)
    advice = "for a grid in other marks, give --queen MARK or --blocked MARK";
  if (length == 1 && is_one_of(*at.text, "-_.") && strpbrk(at.line->text, "23456789"))
    advice = "among columns, an empty row is -1";
  if (length > 2 && word_has_only(at.text, DIGITS)) advice = "no board is so large";
  if (at.depth && is_one_of(*at.text, CLOSINGS)) advice = "these brackets hold no board";
  return REFUSE_AT(at.line->number, "unexpected '%.*s'; %s", QUOTED(at.text, length), advice);
}

// Takes a key such as "rows":, or a whole setting such as dtype=int.
static bool take_key(cursor *at) {
  cursor key = *at;
  if (!key.depth || !is_letter(peek(&key))) return false;
  key.text += word_length(key.text);
  if (!take(&key, ":=") || !peek(&key)) return false;
  const int value = word_length(key.text);
  const bool is_setting = !is_one_of(key.text[value], OPENINGS) && !word_has(key.text, "/");
  if (is_setting && is_much_of_a_board(key.text)) return false;
  if (is_setting) key.text += value;
  take(&key, ",;");
  *at = key;
  return true;
}

static bool is_lone_integer(const line *line) {
  return line && *line->text && !line->text[integer_length(line->text, &(int){0})];
}

// True if a single value really is a 1 x 1 board. It is not when it is part of a title, such as
// "Answer: 1" or "Run (1)", or when it may be a cell or a 0 that has strayed from a larger board.
static bool stands_alone(const board_reader *reader, const cursor *end) {
  const line *const line = reader->start.line;
  if (*line->text == '0' && (is_lone_integer(line->previous) || is_lone_integer(line->next)))
    return false;
  if (!strpbrk(line->text, QUOTES) && is_title(line->text)) return false;
  if (!end->depth) return !reader->label && (line->gap || reader->size < 2);
  return begins_line(&reader->start) && has_only(end->text, CLOSINGS QUOTES ",;. ");
}

static bool is_beyond(cursor at, cursor other) {
  return at.line == other.line ? at.text > other.text : at.line->number > other.line->number;
}

// Tries every parser, going one bracket deeper each time until a parser accepts the text. If all
// fail, the error is reported where the most successful parser stopped. A board must be the first
// thing in its brackets, unless it is a FEN or is in quotes.
static outcome parse_board(board_reader *reader, cursor *at, position *position) {
  static spelling *const spellings[] = {parse_fen,  parse_squares, parse_pairs,
                                        parse_grid, parse_columns, parse_digits};
  cursor inside = *at, furthest = *at;
  bool is_first = begins_line(&reader->start) || begins_string(&inside);
  do {
    reader->name = inside.line->text;
    if (peek(&inside)) reader->line = inside.line->number;
    for (size_t i = 0; i < (is_first ? NQ_LENGTH(spellings) : 1); i++) {
      *at = inside;
      const outcome result = spellings[i](reader, at, position);
      const bool is_one_value =
          result >= BOARD && position->n == 1 && spellings[i] != parse_squares;
      if (is_one_value && !stands_alone(reader, at))
        return REFUSE("this is one value, not a board");
      if (result) return result;
      if (is_beyond(*at, furthest)) furthest = *at;
    }
    is_first = take_opening(&inside);
  } while (is_first || take_key(&inside));
  *at = furthest;
  return refuse_word(reader, furthest);
}

// A line is tried as a board first, and only then as a title.
static outcome parse_line(board_reader *reader, cursor *at, position *position) {
  const line *const line = at->line;
  reader->line = line->number;
  if (is_rule(line->text, reader->file.marks)) return LAYOUT;
  outcome result = parse_csplib(reader, at, position);
  if (result) return result;
  *at = reader->start;
  reader->label = take_label(&at->text);
  result =
      reader->label == BARE_LABEL && is_at_end(*at) ? TITLE : parse_board(reader, at, position);
  if (result == REFUSED && !reader->is_in_doubt && at->line == line && !at->file->is_cut_short &&
      is_title(line->text)) {
    result = TITLE;
    *at->file->source.error = '\0';
  }
  if (result == TITLE && !reader->titles++) {
    reader->first_title_line = line->number;
    sprintf(reader->first_title, "%.*s", QUOTED(line->text, (int)strlen(line->text)));
  }
  return result;
}

bool read_position(board_reader *reader, position *position) {
  board_text *const file = &reader->file;
  cursor at = reader->start.file ? reader->start : open_text(file);
  outcome result = OTHER_SPELLING;
  while (result != REFUSED && result < BOARD) {
    while (take(&at, ",;") || take_closing(&at) || take_word(&at, ".") || take_key(&at)) continue;
    if (!at.depth && !*at.text && !take_line(&at)) break;
    forget_lines(file, at.line);
    reader->start = at;
    reader->label = NO_LABEL;
    reader->size_is_unknown = false;
    *position = (struct position){0};
    result = (begins_line(&at) ? parse_line : parse_board)(reader, &at, position);
    if (result == TITLE || result == LAYOUT) at = (cursor){file, reader->start.line, "", 0};
    if (result != LAYOUT) reader->last = result;
  }
  reader->start = at;
  if (result >= BOARD) {
    reader->size = position->n;
    return true;
  }
  if (result && !reader->size)
    refuse(&file->source, reader->first_title_line, "nothing in it is a board");
  forget_lines(file, NULL);
  return false;
}
