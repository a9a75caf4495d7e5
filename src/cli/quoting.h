// Other people's text on standard output, where it must stay text. A byte that is not UTF-8 becomes
// a question mark, and so does a control character.
#pragma once

void print_json_string(const char *text); // with its quotation marks
void print_plain_text(const char *text);
void print_markdown_text(const char *text);
