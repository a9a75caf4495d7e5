#include "cli/bench/hardware.h"

#include <glob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096, WORD_SIZE = 32 };

// The first word of a file, or of the value after "key :" in it. False if there is none.
static bool read_word(const char *folder, const char *name, const char *key, char word[WORD_SIZE]) {
  char path[PATH_SIZE], format[64];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  snprintf(format, sizeof format, "%s%s %%31s", key, *key ? " :" : "");
  FILE *file = fopen(path, "re");
  bool found = false;
  for (char line[256]; file && !found && fgets(line, sizeof line, file);)
    found = sscanf(line, format, word) == 1;
  if (file) fclose(file);
  return found;
}

// Of these keys, x86 has the first four, and Arm has the rest.
static void read_cpu_id(const char *root, hardware *found) {
  static const char *const keys[][2] = {{"vendor_id", ""},
                                        {"cpu family", " family "},
                                        {"model", " model "},
                                        {"stepping", " stepping "},
                                        {"CPU implementer", "implementer "},
                                        {"CPU part", " part "},
                                        {"CPU variant", " variant "},
                                        {"CPU revision", " revision "}};
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    char word[WORD_SIZE];
    const size_t used = strlen(found->cpu_id);
    if (read_word(root, "proc/cpuinfo", keys[i][0], word))
      snprintf(found->cpu_id + used, sizeof found->cpu_id - used, "%s%s", keys[i][1], word);
  }
}

static void for_each_folder(const char *root, const char *pattern,
                            void (*visit)(const char *folder, hardware *found), hardware *found) {
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s/sys/devices/system/cpu/%s", root, pattern);
  glob_t folders;
  if (glob(path, 0, NULL, &folders) != 0) return;
  for (size_t i = 0; i < folders.gl_pathc; i++) visit(folders.gl_pathv[i], found);
  globfree(&folders);
}

// A core is counted once, at the first of its CPUs. An offline CPU has no list of siblings, so it
// is left out.
static void add_cpu(const char *folder, hardware *found) {
  char siblings[WORD_SIZE];
  if (!read_word(folder, "topology/thread_siblings_list", "", siblings)) return;
  found->cpus++;
  found->cores += strtol(siblings, NULL, 10) == strtol(strrchr(folder, 'u') + 1, NULL, 10);
}

static void add_cache(const char *folder, hardware *found) {
  char level[WORD_SIZE], type[WORD_SIZE], size[WORD_SIZE];
  if (found->caches == MOST_CACHES || !read_word(folder, "level", "", level) ||
      !read_word(folder, "type", "", type) || !read_word(folder, "size", "", size))
    return;
  cache *added = &found->cache[found->caches++];
  const char *holds = strcmp(type, "Data") == 0 ? "d" : strcmp(type, "Instruction") == 0 ? "i" : "";
  snprintf(added->name, sizeof added->name, "L%c%s", *level, holds);
  added->kibibytes = strtol(size, NULL, 10); // Linux always writes it in K
}

hardware read_hardware(const char *root) {
  hardware found = {0};
  read_cpu_id(root, &found);
  for_each_folder(root, "cpu[0-9]*", add_cpu, &found);
  for_each_folder(root, "cpu0/cache/index[0-9]", add_cache, &found);
  return found;
}
