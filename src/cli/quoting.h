// Prints text that we cannot trust, such as a machine's name from a journal, so that it cannot act
// as markup or control the terminal. Control characters and invalid UTF-8 become question marks.
#pragma once

void print_json_string(const char *text); // with its quotation marks
void print_plain_text(const char *text);
void print_markdown_text(const char *text);
