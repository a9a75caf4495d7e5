#include "core/gpu/program.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static nq_program *add_program(nq_device *device, const nq_source *source, const char *options) {
  nq_program *program = calloc(1, sizeof *program);
  if (!program) return NULL;
  assert(strlen(options) < sizeof program->options);
  snprintf(program->options, sizeof program->options, "%s", options);
  program->source = source;
  pthread_mutex_init(&program->lock, NULL);
  program->next = device->programs;
  return device->programs = program;
}

nq_program *nq_find_program(nq_device *device, const nq_source *source, const char *options) {
  pthread_mutex_lock(&device->lock);
  nq_program *program = device->programs;
  while (program && (program->source != source || strcmp(program->options, options) != 0))
    program = program->next;
  if (!program) program = add_program(device, source, options);
  pthread_mutex_unlock(&device->lock);
  return program;
}

static void keep_complaint(const nq_device *device, cl_program failed, nq_program *program) {
  const nq_opencl *cl = device->cl;
  size_t bytes = 0;
  cl->clGetProgramBuildInfo(failed, device->id, NQ_CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
  char *log = calloc(bytes + 1, 1);
  if (!log) return;
  cl->clGetProgramBuildInfo(failed, device->id, NQ_CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
  const char *first = log + strspn(log, " \n");
  snprintf(program->complaint, sizeof program->complaint, "%.*s", (int)strcspn(first, "\n"), first);
  free(log);
}

static int32_t build(const nq_device *device, nq_program *program) {
  if (program->was_rejected) return NQ_CL_BUILD_PROGRAM_FAILURE;
  const nq_opencl *cl = device->cl;
  int32_t status;
  cl_program built =
      cl->clCreateProgramWithSource(device->context, program->source->count,
                                    (const char **)program->source->lines, NULL, &status);
  if (status) return status;
  status = cl->clBuildProgram(built, 1, &device->id, program->options, NULL, NULL);
  if (status) {
    program->was_rejected = status == NQ_CL_BUILD_PROGRAM_FAILURE;
    keep_complaint(device, built, program);
    cl->clReleaseProgram(built);
  } else {
    program->built = built;
  }
  return status;
}

int32_t nq_build_program(const nq_device *device, nq_program *program) {
  pthread_mutex_lock(&program->lock);
  const int32_t status = program->built ? 0 : build(device, program);
  pthread_mutex_unlock(&program->lock);
  return status;
}
