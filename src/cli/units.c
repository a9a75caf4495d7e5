#include "cli/units.h"

#include "util/bits.h"

#include <stdio.h>
#include <time.h>

static phrase amount_phrase(double amount, const char *unit) {
  phrase result;
  snprintf(result.text, sizeof result.text,
           amount < 0.995  ? "%.2f %s"
           : amount < 9.95 ? "%.1f %s"
           : amount < 1e7  ? "%.0f %s"
                           : "%.1e %s",
           amount, unit);
  return result;
}

phrase duration_phrase(double seconds) {
  static const struct {
    double seconds;
    const char *name;
  } units[] = {{365.25 * 86400, "years"}, {86400, "days"}, {3600, "h"}, {60, "min"}};
  for (size_t i = 0; i < NQ_LENGTH(units); i++)
    if (seconds >= 2 * units[i].seconds)
      return amount_phrase(seconds / units[i].seconds, units[i].name);
  return amount_phrase(seconds, "s");
}

// The size is rounded up, so that a user who passes it to --memory gets enough.
phrase size_phrase(double bytes) {
  static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
  size_t unit = 0;
  for (; bytes >= 10240 && unit + 1 < NQ_LENGTH(units); unit++) bytes /= 1024;
  const long whole = (long)bytes;
  phrase result;
  snprintf(result.text, sizeof result.text, "%ld %s", whole + ((double)whole < bytes), units[unit]);
  return result;
}

phrase share_phrase(double fraction) {
  const int hundredths = (int)(fraction * 10000);
  phrase result;
  if (hundredths || fraction == 0)
    snprintf(result.text, sizeof result.text, "%d.%02d%%", hundredths / 100, hundredths % 100);
  else
    snprintf(result.text, sizeof result.text, "%.1g%%", 100 * fraction);
  return result;
}

phrase date_phrase(int64_t seconds) {
  phrase result = {""};
  struct tm date;
  if (seconds && gmtime_r(&(time_t){seconds}, &date))
    strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &date);
  return result;
}
