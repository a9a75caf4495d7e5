// The part of OpenCL 1.2 that we call. Its library is loaded only when it is needed, so the program
// also starts on a machine that has none, and building needs no headers. tests/lib/test_opencl.c
// checks these declarations against those of Khronos.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;

// Each becomes a constant whose name begins with NQ_.
#define NQ_OPENCL_ERRORS(X)                                                                        \
  X(CL_DEVICE_NOT_AVAILABLE, -2)                                                                   \
  X(CL_COMPILER_NOT_AVAILABLE, -3)                                                                 \
  X(CL_MEM_OBJECT_ALLOCATION_FAILURE, -4)                                                          \
  X(CL_OUT_OF_RESOURCES, -5)                                                                       \
  X(CL_OUT_OF_HOST_MEMORY, -6)                                                                     \
  X(CL_BUILD_PROGRAM_FAILURE, -11)                                                                 \
  X(CL_INVALID_COMMAND_QUEUE, -36)                                                                 \
  X(CL_INVALID_WORK_GROUP_SIZE, -54)                                                               \
  X(CL_INVALID_BUFFER_SIZE, -61)

#define NQ_OPENCL_CONSTANTS(X)                                                                     \
  NQ_OPENCL_ERRORS(X)                                                                              \
  X(CL_COMPLETE, 0)                                                                                \
  X(CL_DEVICE_TYPE_CPU, 2)                                                                         \
  X(CL_DEVICE_TYPE_GPU, 4)                                                                         \
  X(CL_DEVICE_TYPE_ACCELERATOR, 8)                                                                 \
  X(CL_QUEUE_PROFILING_ENABLE, 2)                                                                  \
  X(CL_MEM_READ_WRITE, 1)                                                                          \
  X(CL_MEM_ALLOC_HOST_PTR, 16)                                                                     \
  X(CL_MAP_READ, 1)                                                                                \
  X(CL_MAP_WRITE, 2)                                                                               \
  X(CL_DEVICE_TYPE, 0x1000)                                                                        \
  X(CL_DEVICE_MAX_COMPUTE_UNITS, 0x1002)                                                           \
  X(CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)                                                         \
  X(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010)                                                          \
  X(CL_DEVICE_GLOBAL_MEM_SIZE, 0x101f)                                                             \
  X(CL_DEVICE_NAME, 0x102b)                                                                        \
  X(CL_DEVICE_EXTENSIONS, 0x1030)                                                                  \
  X(CL_PROGRAM_BUILD_LOG, 0x1183)                                                                  \
  X(CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11d3)                                                     \
  X(CL_PROFILING_COMMAND_QUEUED, 0x1280)                                                           \
  X(CL_PROFILING_COMMAND_END, 0x1283)

#define NQ_DEFINE_CONSTANT(name, value) NQ_##name = (value),
enum { NQ_OPENCL_CONSTANTS(NQ_DEFINE_CONSTANT) };

// The last parameters of every query, and the last parameters of every queued command.
#define NQ_CL_ANSWER uint32_t, size_t, void *, size_t *
#define NQ_CL_EVENTS uint32_t, const cl_event *, cl_event *

// clang-format off
#define NQ_OPENCL_FUNCTIONS(X)                                                                     \
  X(int32_t, clGetPlatformIDs, uint32_t, cl_platform_id *, uint32_t *)                             \
  X(int32_t, clGetDeviceIDs, cl_platform_id, uint64_t, uint32_t, cl_device_id *, uint32_t *)       \
  X(int32_t, clGetDeviceInfo, cl_device_id, NQ_CL_ANSWER)                                          \
  X(cl_context, clCreateContext, const intptr_t *, uint32_t, const cl_device_id *,                 \
    void (*)(const char *, const void *, size_t, void *), void *, int32_t *)                       \
  X(cl_command_queue, clCreateCommandQueue, cl_context, cl_device_id, uint64_t, int32_t *)         \
  X(cl_mem, clCreateBuffer, cl_context, uint64_t, size_t, void *, int32_t *)                       \
  X(cl_program, clCreateProgramWithSource, cl_context, uint32_t, const char **, const size_t *,    \
    int32_t *)                                                                                     \
  X(int32_t, clBuildProgram, cl_program, uint32_t, const cl_device_id *, const char *,             \
    void (*)(cl_program, void *), void *)                                                          \
  X(int32_t, clGetProgramBuildInfo, cl_program, cl_device_id, NQ_CL_ANSWER)                        \
  X(cl_kernel, clCreateKernel, cl_program, const char *, int32_t *)                                \
  X(int32_t, clSetKernelArg, cl_kernel, uint32_t, size_t, const void *)                            \
  X(int32_t, clEnqueueNDRangeKernel, cl_command_queue, cl_kernel, uint32_t, const size_t *,        \
    const size_t *, const size_t *, NQ_CL_EVENTS)                                                  \
  X(int32_t, clEnqueueWriteBuffer, cl_command_queue, cl_mem, uint32_t, size_t, size_t,             \
    const void *, NQ_CL_EVENTS)                                                                    \
  X(int32_t, clEnqueueReadBuffer, cl_command_queue, cl_mem, uint32_t, size_t, size_t, void *,      \
    NQ_CL_EVENTS)                                                                                  \
  X(int32_t, clEnqueueFillBuffer, cl_command_queue, cl_mem, const void *, size_t, size_t, size_t,  \
    NQ_CL_EVENTS)                                                                                  \
  X(void *, clEnqueueMapBuffer, cl_command_queue, cl_mem, uint32_t, uint64_t, size_t, size_t,      \
    NQ_CL_EVENTS, int32_t *)                                                                       \
  X(int32_t, clEnqueueUnmapMemObject, cl_command_queue, cl_mem, void *, NQ_CL_EVENTS)              \
  X(int32_t, clFlush, cl_command_queue)                                                            \
  X(int32_t, clFinish, cl_command_queue)                                                           \
  X(int32_t, clWaitForEvents, uint32_t, const cl_event *)                                          \
  X(int32_t, clGetEventInfo, cl_event, NQ_CL_ANSWER)                                               \
  X(int32_t, clGetEventProfilingInfo, cl_event, NQ_CL_ANSWER)                                      \
  X(int32_t, clReleaseEvent, cl_event)                                                             \
  X(int32_t, clReleaseKernel, cl_kernel)                                                           \
  X(int32_t, clReleaseProgram, cl_program)                                                         \
  X(int32_t, clReleaseMemObject, cl_mem)                                                           \
  X(int32_t, clReleaseCommandQueue, cl_command_queue)
// clang-format on

#define NQ_DECLARE_FUNCTION(result, name, ...) result (*name)(__VA_ARGS__);

typedef struct {
  NQ_OPENCL_FUNCTIONS(NQ_DECLARE_FUNCTION)
} nq_opencl;

// Loads the system's OpenCL library, which in turn loads the drivers. It returns NULL after
// success, and otherwise the cause, which lasts until the thread's next use of dlopen.
const char *nq_load_opencl(nq_opencl *cl);

// Such as "CL_OUT_OF_RESOURCES", for the errors that users meet. Any other is "an error".
const char *nq_opencl_error_name(int32_t error);
