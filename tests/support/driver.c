#include "support/driver.h"

#include "core/gpu/program.h"
#include "support/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

driver_state driver;

static nq_opencl real;
static nq_devices devices;

// What the library itself never asks.
enum { KERNEL_FUNCTION_NAME = 0x1190, KERNEL_LOCAL_MEM_SIZE = 0x11b2 };
static int32_t (*ask_kernel)(cl_kernel, NQ_CL_ANSWER);
static int32_t (*ask_work_group)(cl_kernel, cl_device_id, NQ_CL_ANSWER);

static bool fails(void) { return ++driver.calls == driver.failing_call; }

static bool command_fails(bool blocks, const cl_event *event) {
  driver.commands++;
  driver.events += event != NULL;
  driver.blocking_calls += blocks;
  return fails();
}

static void *fail_to_create(int32_t *status) {
  *status = driver.error;
  return NULL;
}

// ---- Objects ----

static cl_command_queue create_queue(cl_context context, cl_device_id id, uint64_t properties,
                                     int32_t *status) {
  return fails() ? fail_to_create(status)
                 : real.clCreateCommandQueue(context, id, properties, status);
}

static cl_mem create_buffer(cl_context context, uint64_t flags, size_t bytes, void *memory,
                            int32_t *status) {
  if (fails()) return fail_to_create(status);
  driver.buffers++;
  if (!(flags & NQ_CL_MEM_ALLOC_HOST_PTR)) driver.device_bytes += (long)bytes;
  return real.clCreateBuffer(context, flags, bytes, memory, status);
}

static int32_t release_buffer(cl_mem buffer) {
  driver.buffers--;
  return real.clReleaseMemObject(buffer);
}

static cl_program create_program(cl_context context, uint32_t count, const char **lines,
                                 const size_t *lengths, int32_t *status) {
  const char **edited = calloc(count, sizeof *edited);
  char line[256];
  for (uint32_t i = 0; i < count; i++) {
    const char *found = *driver.edit ? strstr(lines[i], *driver.edit) : NULL;
    edited[i] = found ? line : lines[i];
    if (!found) continue;
    snprintf(line, sizeof line, "%.*s%s%s", (int)(found - lines[i]), lines[i], driver.edit[1],
             found + strlen(*driver.edit));
    driver.edits++;
  }
  cl_program program = real.clCreateProgramWithSource(context, count, edited, lengths, status);
  free(edited);
  return program;
}

static int32_t build(cl_program program, uint32_t count, const cl_device_id *ids,
                     const char *options, void (*notify)(cl_program, void *), void *context) {
  if (!driver.unbuilt || !strstr(options, driver.unbuilt))
    return real.clBuildProgram(program, count, ids, options, notify, context);
  driver.refusals++;
  return NQ_CL_BUILD_PROGRAM_FAILURE;
}

static cl_kernel create_kernel(cl_program program, const char *name, int32_t *status) {
  return fails() ? fail_to_create(status) : real.clCreateKernel(program, name, status);
}

// ---- Commands ----

#define EVENTS uint32_t count, const cl_event *awaited, cl_event *event

static int32_t launch(cl_command_queue queue, cl_kernel kernel, uint32_t dimensions,
                      const size_t *offset, const size_t *items, const size_t *group, EVENTS) {
  char name[32];
  uint64_t local_bytes = 0;
  ask_kernel(kernel, KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  if (driver.local_bytes)
    ask_work_group(kernel, devices.at[0]->id, KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                   &local_bytes, NULL);
  if (local_bytes > driver.local_bytes) {
    driver.refusals++;
    return NQ_CL_OUT_OF_RESOURCES;
  }
  driver.launches++;
  driver.joins += strcmp(name, "join") == 0;
  if (command_fails(false, event)) return driver.error;
  if (driver.lost && strcmp(name, driver.lost) == 0) return 0;
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, count,
                                     awaited, event);
}

static int32_t write_buffer(cl_command_queue queue, cl_mem buffer, uint32_t blocks, size_t offset,
                            size_t bytes, const void *from, EVENTS) {
  if (command_fails(blocks, event)) return driver.error;
  if (!blocks && ++driver.slabs == driver.lost_slab) return 0;
  return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, bytes, from, count, awaited,
                                   event);
}

static int32_t read_buffer(cl_command_queue queue, cl_mem buffer, uint32_t blocks, size_t offset,
                           size_t bytes, void *to, EVENTS) {
  if (command_fails(blocks, event)) return driver.error;
  return real.clEnqueueReadBuffer(queue, buffer, blocks, offset, bytes, to, count, awaited, event);
}

static int32_t fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, EVENTS) {
  if (command_fails(false, event)) return driver.error;
  return real.clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, offset, bytes, count,
                                  awaited, event);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, uint32_t blocks, uint64_t flags,
                        size_t offset, size_t bytes, EVENTS, int32_t *status) {
  if (command_fails(blocks, event)) return fail_to_create(status);
  return real.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, bytes, count, awaited, event,
                                 status);
}

static int32_t flush(cl_command_queue queue) {
  return fails() ? driver.error : real.clFlush(queue);
}

static int32_t finish(cl_command_queue queue) {
  driver.blocking_calls++;
  return real.clFinish(queue);
}

static int32_t ask_event(cl_event event, uint32_t question, size_t bytes, void *answer,
                         size_t *answer_bytes) {
  const int32_t status = real.clGetEventInfo(event, question, bytes, answer, answer_bytes);
  if (driver.fails_events && *(int32_t *)answer == NQ_CL_COMPLETE)
    *(int32_t *)answer = driver.error;
  return status;
}

// ---- Setting up ----

static void find(void *function, const char *name) {
  void *const found = dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name);
  memcpy(function, &found, sizeof found);
}

static void print_note(nq_status status, const char *text, void *context) { puts(text); }

void watch_driver(void) {
  setenv("POCL_DEVICES", "pthread pthread", 0);
  if (nq_choose_devices("gpu:0,1", &(nq_options){0}, &devices) != NQ_OK &&
      nq_choose_devices("gpu:0", &(nq_options){.note = print_note}, &devices) != NQ_OK)
    exit(EXIT_FAILURE);
  find(&ask_kernel, "clGetKernelInfo");
  find(&ask_work_group, "clGetKernelWorkGroupInfo");
  nq_opencl *cl = (nq_opencl *)devices.at[0]->cl;
  real = *cl;
  cl->clCreateCommandQueue = create_queue;
  cl->clCreateBuffer = create_buffer;
  cl->clReleaseMemObject = release_buffer;
  cl->clCreateProgramWithSource = create_program;
  cl->clBuildProgram = build;
  cl->clCreateKernel = create_kernel;
  cl->clEnqueueNDRangeKernel = launch;
  cl->clEnqueueWriteBuffer = write_buffer;
  cl->clEnqueueReadBuffer = read_buffer;
  cl->clEnqueueFillBuffer = fill_buffer;
  cl->clEnqueueMapBuffer = map_buffer;
  cl->clFlush = flush;
  cl->clFinish = finish;
  cl->clGetEventInfo = ask_event;
}

int reset_driver(void **state) {
  memset(&driver, 0, sizeof driver);
  for (int i = 0; i < devices.count; i++)
    for (nq_program *program = devices.at[i]->programs; program; program = program->next)
      program->is_unfit = program->was_rejected = false;
  return 0;
}

nq_device *test_device(int number) { return number < devices.count ? devices.at[number] : NULL; }

static nq_program *set_aside;

void set_programs_aside(void) {
  set_aside = devices.at[0]->programs;
  devices.at[0]->programs = NULL;
}

void restore_programs(void) {
  for (nq_program *program; (program = devices.at[0]->programs); free(program)) {
    devices.at[0]->programs = program->next;
    if (program->built) real.clReleaseProgram(program->built);
  }
  devices.at[0]->programs = set_aside;
}
