#include "core/gpu/device.h"

#include "core/note.h"
#include "core/system/provenance.h"
#include "util/bits.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ---- The list ----

static struct {
  _Atomic pid_t process; // that began to make the list
  nq_opencl cl;
  char trouble[256]; // why OpenCL could not be loaded, or empty
  nq_device device[NQ_MOST_DEVICES];
  int count;
} machine;

// The answer is from malloc, or NULL.
static char *ask_for_text(cl_device_id id, uint32_t question) {
  size_t bytes = 0;
  if (machine.cl.clGetDeviceInfo(id, question, 0, NULL, &bytes)) return NULL;
  char *text = calloc(bytes + 1, 1);
  if (text) machine.cl.clGetDeviceInfo(id, question, bytes, text, NULL);
  return text;
}

static void read_texts(nq_device *device) {
  char *name = ask_for_text(device->id, NQ_CL_DEVICE_NAME);
  char *extensions = ask_for_text(device->id, NQ_CL_DEVICE_EXTENSIONS);
  snprintf(device->name, sizeof device->name, "%s", name && *name ? name : "unknown");
  for (char *c = device->name; *c; c++)
    if (nq_is_control(*c)) *c = '?';
  device->can_limit_registers = extensions && strstr(extensions, "cl_nv_compiler_options");
  free(name);
  free(extensions);
}

// A device that does not answer is left out.
static void add_device(cl_device_id id, bool is_gpu) {
#define ASK(question, answer)                                                                      \
  machine.cl.clGetDeviceInfo(id, question, sizeof(answer), &(answer), NULL)
  nq_device *device = &machine.device[machine.count];
  *device = (nq_device){.cl = &machine.cl, .id = id, .number = machine.count, .is_gpu = is_gpu};
  uint32_t units;
  size_t group;
  if (ASK(NQ_CL_DEVICE_GLOBAL_MEM_SIZE, device->memory_bytes) ||
      ASK(NQ_CL_DEVICE_MAX_MEM_ALLOC_SIZE, device->largest_buffer) ||
      ASK(NQ_CL_DEVICE_MAX_COMPUTE_UNITS, units) || ASK(NQ_CL_DEVICE_MAX_WORK_GROUP_SIZE, group))
    return;
  device->compute_units = (int)NQ_MAX(units, 1);
  device->largest_group = (int)NQ_MIN(group, INT16_MAX);
  read_texts(device);
  pthread_mutex_init(&device->lock, NULL);
  machine.count++;
}

// A device may claim several types, so it may have been added already.
static bool is_listed(cl_device_id id) {
  for (int i = 0; i < machine.count; i++)
    if (machine.device[i].id == id) return true;
  return false;
}

// OpenCL answers with an error if there is no platform, or no device of that type.
static void add_devices(uint64_t types) {
  cl_platform_id platforms[NQ_MOST_DEVICES];
  uint32_t platform_count;
  if (machine.cl.clGetPlatformIDs(NQ_MOST_DEVICES, platforms, &platform_count)) return;
  for (uint32_t p = 0; p < NQ_MIN(platform_count, NQ_MOST_DEVICES); p++) {
    cl_device_id ids[NQ_MOST_DEVICES];
    uint32_t count;
    if (machine.cl.clGetDeviceIDs(platforms[p], types, NQ_MOST_DEVICES, ids, &count)) continue;
    for (uint32_t i = 0; i < NQ_MIN(count, NQ_MOST_DEVICES) && machine.count < NQ_MOST_DEVICES; i++)
      if (!is_listed(ids[i])) add_device(ids[i], types == NQ_CL_DEVICE_TYPE_GPU);
  }
}

static void make_list(void) {
  const char *trouble = nq_load_opencl(&machine.cl);
  if (trouble) {
    snprintf(machine.trouble, sizeof machine.trouble, "%s", trouble);
    return;
  }
  add_devices(NQ_CL_DEVICE_TYPE_GPU);
  add_devices(NQ_CL_DEVICE_TYPE_CPU | NQ_CL_DEVICE_TYPE_ACCELERATOR);
}

// A driver that is built on LLVM, as PoCL is, takes over these signals when it starts. It would
// swallow the warning with which Slurm asks a count to save, so the program's handlers are put
// back.
static void make_list_keeping_signals(void) {
  static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
  struct sigaction before[NQ_LENGTH(signals)];
  for (size_t i = 0; i < NQ_LENGTH(signals); i++) sigaction(signals[i], NULL, &before[i]);
  make_list();
  for (size_t i = 0; i < NQ_LENGTH(signals); i++) sigaction(signals[i], &before[i], NULL);
}

// A driver's threads and locks are not copied by a fork, so a child that called it would hang.
static nq_status list_devices(const nq_options *options) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (machine.process && machine.process != getpid())
    return nq_note(
        options, NQ_UNSUPPORTED_KERNEL,
        "this process was forked from one that had loaded OpenCL, and drivers do not "
        "survive a fork; start a new process instead (in Python, by the 'spawn' method)");
  machine.process = getpid();
  pthread_once(&once, make_list_keeping_signals);
  if (!*machine.trouble) return NQ_OK;
  return nq_note(options, NQ_UNSUPPORTED_KERNEL,
                 "cannot load OpenCL (%s); install your GPU's driver and an OpenCL loader, which "
                 "Debian and Ubuntu call ocl-icd-libopencl1",
                 machine.trouble);
}

int32_t nq_start_device(nq_device *device) {
  int32_t status = 0;
  pthread_mutex_lock(&device->lock);
  if (!device->context)
    device->context = device->cl->clCreateContext(NULL, 1, &device->id, NULL, NULL, &status);
  pthread_mutex_unlock(&device->lock);
  return status;
}

// ---- Names ----

bool nq_names_gpu(const char *kernel) {
  return kernel && (strcmp(kernel, "gpu") == 0 || strncmp(kernel, "gpu:", strlen("gpu:")) == 0);
}

typedef struct {
  uint64_t numbers; // a bit for each device that is named
  bool is_past_all; // some number is too high for any machine
} request;

static bool parse_name(const char *kernel, request *wanted) {
  *wanted = (request){0};
  const char *rest = kernel + strlen("gpu");
  for (char separator = ':'; *rest == separator; separator = ',') {
    if (!strspn(++rest, "0123456789")) return false;
    char *end;
    const unsigned long number = strtoul(rest, &end, 10);
    if (number < NQ_MOST_DEVICES)
      wanted->numbers |= UINT64_C(1) << number;
    else
      wanted->is_past_all = true;
    rest = end;
  }
  return !*rest;
}

nq_status nq_check_gpu_name(const char *kernel, const nq_options *options) {
  if (parse_name(kernel, &(request){0})) return NQ_OK;
  return nq_note(
      options, NQ_UNKNOWN_KERNEL,
      "'%s' names no devices: give gpu for all the GPUs, or numbers as in gpu:0 or gpu:0,2",
      kernel);
}

static void name_together(nq_devices *devices) {
  char *const end = devices->name + sizeof devices->name;
  char *at = devices->name;
  for (int first = 0, alike; first < devices->count && at < end; first += alike) {
    const char *name = devices->at[first]->name, *separator = first ? ", " : "";
    for (alike = 1; first + alike < devices->count; alike++)
      if (strcmp(devices->at[first + alike]->name, name) != 0) break;
    at += alike > 1 ? snprintf(at, (size_t)(end - at), "%s%d x %s", separator, alike, name)
                    : snprintf(at, (size_t)(end - at), "%s%s", separator, name);
  }
}

// ---- Choosing ----

static nq_status refuse(const char *kernel, const nq_options *options) {
  if (!machine.count)
    return nq_note(options, NQ_UNSUPPORTED_KERNEL,
                   "OpenCL finds no device; install your GPU's driver, with its OpenCL part");
  nq_note(options, NQ_UNSUPPORTED_KERNEL, "%s for the kernel '%s'; OpenCL has these devices:",
          strchr(kernel, ':') ? "a device is missing" : "there is no GPU", kernel);
  for (const nq_device *device = machine.device; device < machine.device + machine.count; device++)
    nq_note(options, NQ_UNSUPPORTED_KERNEL, "gpu:%d is %s, with %.1f GiB%s", device->number,
            device->name, (double)device->memory_bytes / 0x1p30,
            device->is_gpu ? "" : " (not a GPU)");
  return NQ_UNSUPPORTED_KERNEL;
}

nq_status nq_choose_devices(const char *kernel, const nq_options *options, nq_devices *chosen) {
  request wanted;
  if (!parse_name(kernel, &wanted)) return nq_check_gpu_name(kernel, options);
  const nq_status status = list_devices(options);
  if (status != NQ_OK) return status;
  chosen->count = 0;
  for (int i = 0; i < machine.count; i++)
    if (wanted.numbers ? wanted.numbers >> i & 1 : machine.device[i].is_gpu)
      chosen->at[chosen->count++] = &machine.device[i];
  if (!chosen->count || chosen->count < nq_popcount(wanted.numbers) || wanted.is_past_all) {
    chosen->count = 0;
    return refuse(kernel, options);
  }
  name_together(chosen);
  return NQ_OK;
}
