#include "formats/svg.h"

#include "util/bits.h"

enum { PIXELS = 24 }; // along the side of a square, which is the drawing's unit

// The top left is light and a1 is dark on an even board, as in chess.
static const char *const DEFINITIONS =
    "<defs>\n"
    "<pattern id=\"squares\" width=\"2\" height=\"2\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"2\" height=\"2\" fill=\"#f0d9b5\"/>"
    "<path d=\"M1 0h1v1H0v1h1z\" fill=\"#b58863\"/></pattern>\n"
    "<path id=\"queen\" fill=\"#222\" d=\"" QUEEN_OUTLINE "\"/>\n"
    "</defs>\n";

void write_svg(FILE *file, const sheet *sheet) {
  const int n = sheet->n, pitch = n + 1;
  int across = 1;
  while (across * across < sheet->count) across++;
  const int down = NQ_MAX((sheet->count + across - 1) / across, 1);
  const int width = across * pitch + 1, height = down * pitch + 1;

  fprintf(file,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
          "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
          "<title>%d solution%s for N=%d</title>\n%s",
          width * PIXELS, height * PIXELS, width, height, sheet->count,
          sheet->count == 1 ? "" : "s", n, DEFINITIONS);
  for (int i = 0; i < sheet->count; i++) {
    fprintf(file,
            "<g transform=\"translate(%d %d)\">"
            "<rect width=\"%d\" height=\"%d\" fill=\"url(#squares)\"/>",
            1 + i % across * pitch, 1 + i / across * pitch, n, n);
    for (int row = 0; row < n; row++)
      fprintf(file, "<use xlink:href=\"#queen\" x=\"%d\" y=\"%d\"/>", sheet->columns[i][row], row);
    fputs("</g>\n", file);
  }
  fputs("</svg>\n", file);
}
