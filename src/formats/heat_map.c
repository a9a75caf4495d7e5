// A table as an SVG picture: a shade for each square, and a scale below the board.
#include "formats/table_writer.h"

#include "formats/position.h"
#include "formats/svg.h"
#include "util/bits.h"

#include <math.h>

// In pixels.
enum { SQUARE = 44, MARGIN = 36, TITLE = 44, LEAST_WIDTH = 8 * SQUARE, BAR = 14, FOOT = 84 };

// The shades, from the fewest solutions to the most. Each is darker than the one before, so that
// the order survives in grey and for readers who confuse colours.
static const unsigned char RAMP[][3] = {
    {255, 246, 204}, {250, 190, 100}, {226, 106, 70}, {150, 40, 92}, {48, 18, 84}};
enum { RAMP_STEPS = NQ_LENGTH(RAMP) - 1 };
static const char *const CLOSED_SQUARE = "#d4d7dc";

typedef struct {
  FILE *file;
  const table_view *view;
  position position;
  nq_uint128 least, most; // of the shaded squares
  int width, left;        // the width of the scale, and the left edge of the board
} drawing;

// ---- The scale ----

static double value_of(nq_uint128 count) { return (double)count.high * 0x1p64 + (double)count.low; }

// A placed queen is in every solution. If its square were shaded, that large count would make all
// the other squares look alike.
static bool is_shaded(const drawing *map, int row, int column) {
  return (map->view->board->allowed[row] & ~map->position.queens[row]) >> column & 1;
}

// False if no square is shaded.
static bool find_range(drawing *map) {
  bool found = false;
  for (int row = map->view->first_row; row < map->view->end_row; row++)
    for (int column = 0; column < map->position.n; column++) {
      if (!is_shaded(map, row, column)) continue;
      const nq_uint128 count = map->view->table->through[row][column];
      if (!found || value_of(count) < value_of(map->least)) map->least = count;
      if (!found || value_of(count) > value_of(map->most)) map->most = count;
      found = true;
    }
  return found;
}

// Where the count lies on the scale, from 0 to 1.
static double heat_of(const drawing *map, nq_uint128 count) {
  const double span = value_of(map->most) - value_of(map->least);
  return span > 0 ? (value_of(count) - value_of(map->least)) / span : 0;
}

static unsigned shade_of(double heat) {
  const int step = NQ_MIN((int)(heat * RAMP_STEPS), RAMP_STEPS - 1);
  const double part = heat * RAMP_STEPS - step;
  unsigned shade = 0;
  for (int i = 0; i < 3; i++)
    shade = shade << 8 | (unsigned)lround(RAMP[step][i] * (1 - part) + RAMP[step + 1][i] * part);
  return shade;
}

static void draw_scale(const drawing *map, int top) {
  char text[NQ_DECIMAL_SIZE];
  fputs("<linearGradient id=\"scale\">", map->file);
  for (int i = 0; i <= RAMP_STEPS; i++) {
    const double heat = (double)i / RAMP_STEPS;
    fprintf(map->file, "<stop offset=\"%g\" stop-color=\"#%06x\"/>", heat,
            shade_of(heat * heat_of(map, map->most))); // one shade, if the squares are all alike
  }
  fprintf(map->file,
          "</linearGradient>\n"
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"url(#scale)\"/>\n",
          MARGIN, top, map->width, BAR);
  fprintf(map->file, "<text x=\"%d\" y=\"%d\" text-anchor=\"start\">%s</text>\n", MARGIN,
          top + BAR + 16, nq_decimal(map->least, text));
  fprintf(map->file, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", MARGIN + map->width,
          top + BAR + 16, nq_decimal(map->most, text));
}

// ---- The board ----

static void draw_square(const drawing *map, int row, int column, bool with_count) {
  const int x = map->left + column * SQUARE, y = TITLE + (row - map->view->first_row) * SQUARE;
  const bool shaded = is_shaded(map, row, column);
  const double heat = shaded ? heat_of(map, map->view->table->through[row][column]) : 0;
  const char *const count = THROUGH(map->view, row, column);
  char fill[16];
  snprintf(fill, sizeof fill, "#%06x", shade_of(heat));
  fprintf(map->file,
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"#fff\">"
          "<title>%s: %s</title></rect>\n",
          x, y, SQUARE, SQUARE, shaded ? fill : CLOSED_SQUARE,
          name_square(map->position.n, row, column).text, count);
  if (map->position.queens[row] >> column & 1)
    fprintf(map->file, "<path transform=\"translate(%d %d) scale(%d)\" d=\"%s\"/>\n", x, y, SQUARE,
            QUEEN_OUTLINE);
  else if (shaded && with_count)
    fprintf(map->file, "<text x=\"%d\" y=\"%d\" font-size=\"11\" fill=\"%s\">%s</text>\n",
            x + SQUARE / 2, y + SQUARE / 2 + 4, heat > 0.55 ? "#fff" : "#000", count);
}

static void draw_board(const drawing *map, int bottom) {
  enum { MOST_DIGITS_IN_A_SQUARE = 5 };
  const table_view *view = map->view;
  const int n = map->position.n;
  const bool with_counts = widest_count(view) <= MOST_DIGITS_IN_A_SQUARE;
  for (int row = view->first_row; row < view->end_row; row++) {
    fprintf(map->file, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d</text>\n", map->left - 8,
            TITLE + (row - view->first_row) * SQUARE + SQUARE / 2 + 4, n - row);
    for (int column = 0; column < n; column++) draw_square(map, row, column, with_counts);
  }
  for (int column = 0; column < n; column++)
    fprintf(map->file, "<text x=\"%d\" y=\"%d\">%s</text>\n",
            map->left + column * SQUARE + SQUARE / 2, bottom + 18, name_file(column).text);
}

void write_heat_map(FILE *file, const table_view *view) {
  const int n = view->board->n, bottom = TITLE + (view->end_row - view->first_row) * SQUARE;
  drawing map = {file, view, position_of(view->board), .width = NQ_MAX(n * SQUARE, LEAST_WIDTH)};
  map.left = MARGIN + (map.width - n * SQUARE) / 2;
  const bool has_scale = find_range(&map);
  const int width = map.width + 2 * MARGIN, height = bottom + FOOT;

  char title[128];
  snprintf(title, sizeof title, "N=%d: solutions through each square, of %s in all", n,
           nq_decimal(view->table->total, (char[NQ_DECIMAL_SIZE]){0}));
  fprintf(file,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
          "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\" "
          "text-anchor=\"middle\" fill=\"#222\">\n"
          "<title>%s</title>\n"
          "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
          "<text x=\"%d\" y=\"%d\" font-size=\"15\">%s</text>\n",
          width, height, width, height, title, width / 2, TITLE - 16, title);
  draw_board(&map, bottom);
  if (has_scale) draw_scale(&map, bottom + MARGIN);
  fputs("</svg>\n", file);
}
