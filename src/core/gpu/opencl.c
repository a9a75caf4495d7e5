#include "core/gpu/opencl.h"

#include "util/bits.h"
#include "util/system.h"

#include <dlfcn.h>
#include <string.h>

const char *nq_load_opencl(nq_opencl *cl) {
#define NAME_AND_PLACE(result, name, ...) {#name, &cl->name},
  const struct {
    const char *name;
    void *place;
  } functions[] = {NQ_OPENCL_FUNCTIONS(NAME_AND_PLACE)};

  void *const library = dlopen(NQ_OPENCL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (!library) return dlerror();
  for (size_t i = 0; i < NQ_LENGTH(functions); i++) {
    void *const function = dlsym(library, functions[i].name);
    if (!function) return dlerror();
    memcpy(functions[i].place, &function, sizeof function);
  }
  return NULL;
}

const char *nq_opencl_error_name(int32_t error) {
#define RETURN_NAME(name, value)                                                                   \
  case value: return #name;
  switch (error) {
    NQ_OPENCL_ERRORS(RETURN_NAME)
  default: return "an error";
  }
}
